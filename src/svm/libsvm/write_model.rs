//! Model and range files for `svm-predict` and `svm-scale`.

use std::fmt::Write;

use super::coefficient_column;
use crate::Result;
use crate::matrix::check_size;
use crate::svm::model::classes_of_vectors;
use crate::svm::{AnyModel, Calibration, Label, Model};

impl AnyModel {
    /// The text of a LIBSVM model file of its `svm_type`; see [`Model::to_libsvm`].
    pub fn to_libsvm(&self) -> Result<String> {
        let named = |plain, by_nu| if self.nu().is_some() { by_nu } else { plain };
        match self {
            Self::Classifier(own) => {
                own.model.classifier_text(named("c_svc", "nu_svc"), own.calibration.as_ref())
            }
            Self::Regression(own) => Ok(own.function.function_text(named("epsilon_svr", "nu_svr"))),
            Self::OneClass(own) => Ok(own.function.function_text("one_class")),
            Self::Linear(own) => own.model.to_libsvm(),
        }
    }
}

impl Model {
    /// The text of a LIBSVM model file. Unless all labels are integers, each becomes its index in `classes`.
    /// The file expects rows scaled by [`to_libsvm_range`](Self::to_libsvm_range).
    pub fn to_libsvm(&self) -> Result<String> {
        self.classifier_text("c_svc", None)
    }

    fn function_text(&self, svm_type: &str) -> String {
        let machine = &self.machines[0];
        let mut out = self.begin_header(svm_type, machine.vectors.len());
        out.line("rho", Some(-machine.bias));
        out.0.push_str("SV\n");
        for (&vector, &coefficient) in machine.vectors.iter().zip(&machine.coefficients) {
            self.write_vector(&[coefficient], vector as usize, &mut out);
        }
        out.0
    }

    fn write_vector(&self, coefficients: &[f64], vector: usize, out: &mut Text) {
        for &coefficient in coefficients {
            out.number(coefficient, ' ');
        }
        for (col, value) in self.vectors.entries(vector) {
            out.whole(self.index_of(col), ':');
            out.number(value, ' ');
        }
        out.0.push('\n');
    }

    fn classifier_text(&self, svm_type: &str, calibration: Option<&Calibration>) -> Result<String> {
        let (count, columns) = (self.vectors.rows(), self.classes.len() - 1);
        check_size(count, columns)?;
        ensure!(
            self.machines.iter().all(|machine| machine.negative.is_some()),
            Unsupported,
            "LIBSVM's format holds only one-vs-one models, and this one is one-vs-rest."
        );
        let owners = classes_of_vectors(&self.machines, count);
        let mut coefficients = vec![0.0; count * columns];
        for machine in &self.machines {
            let sides = [machine.negative.unwrap_or_default(), machine.positive];
            for (&vector, &coefficient) in machine.vectors.iter().zip(&machine.coefficients) {
                let own = owners[vector as usize];
                ensure!(
                    sides.contains(&own),
                    Unsupported,
                    "Support vector {vector} belongs to two classes, which LIBSVM's format cannot hold."
                );
                let column = coefficient_column(own, sides[usize::from(own == sides[0])]);
                // In LIBSVM the earlier class is the positive one.
                coefficients[vector as usize * columns + column] -= coefficient;
            }
        }
        let mut members = vec![Vec::new(); self.classes.len()];
        owners.into_iter().enumerate().for_each(|(vector, own)| members[own].push(vector));

        let mut out = self.begin_header(svm_type, count);
        let sigmoids = calibration.map_or(&[][..], |calibration| &calibration.sigmoids);
        out.line("rho", self.machines.iter().map(|machine| machine.bias));
        out.line("label", self.libsvm_labels());
        out.line("probA", sigmoids.iter().map(|sigmoid| -sigmoid.slope));
        out.line("probB", sigmoids.iter().map(|sigmoid| sigmoid.offset));
        out.line("nr_sv", members.iter().map(|vectors| vectors.len() as f64));
        out.0.push_str("SV\n");
        for &vector in members.iter().flatten() {
            self.write_vector(&coefficients[vector * columns..][..columns], vector, &mut out);
        }
        Ok(out.0)
    }

    /// What LIBSVM's files call each class: itself if all are integers, else its index.
    pub fn libsvm_labels(&self) -> Vec<f64> {
        let integer = |label: &Label| match *label {
            Label::Number(number) if f64::from(number as i32) == number => Some(number),
            _ => None,
        };
        let integers: Option<Vec<f64>> = self.classes.iter().map(integer).collect();
        integers.unwrap_or_else(|| (0..self.classes.len()).map(|class| class as f64).collect())
    }

    fn begin_header(&self, svm_type: &str, vectors: usize) -> Text {
        let mut out = Text(String::with_capacity(14 * self.vectors.parts().2.len() + 1024));
        // Writing to a string cannot fail.
        let _ = writeln!(out.0, "svm_type {svm_type}\nkernel_type {}", self.kernel.kind().name());
        out.line("degree", self.kernel.degree().map(f64::from));
        out.line("gamma", self.kernel.gamma());
        out.line("coef0", self.kernel.coef0());
        out.line("nr_class", Some(self.classes.len() as f64));
        out.line("total_sv", Some(vectors as f64));
        out
    }

    /// The scaler as a file for `svm-scale -r`, if there is one.
    pub fn to_libsvm_range(&self) -> Option<String> {
        let mut out = Text("x\n-1 1\n".into());
        for (col, &(low, high)) in self.scaler.as_ref()?.ranges.iter().enumerate() {
            if low < high {
                out.whole(self.index_of(col), ' ');
                out.number(low, ' ');
                out.number(high, '\n');
            }
        }
        Some(out.0)
    }

    fn index_of(&self, col: usize) -> u32 {
        col as u32 + u32::from(!self.zero_based)
    }
}

/// Writing numbers is much of the time that a large model takes, so this avoids `fmt`.
struct Text(String);

impl Text {
    #[inline]
    fn whole(&mut self, number: u32, end: char) {
        // Most are a digit or two, for which a call to copy memory would cost more than the digits.
        self.0.extend(itoa::Buffer::new().format(number).bytes().map(|digit| char::from(digit & 0x7f)));
        self.0.push(end);
    }

    /// The shortest text that reads back as the same number.
    #[inline(never)]
    fn number(&mut self, number: f64, end: char) {
        let whole = number as i32;
        if f64::from(whole) == number {
            if whole < 0 {
                self.0.push('-');
            }
            return self.whole(whole.unsigned_abs(), end);
        }
        if !self.short_fraction(number) {
            self.0.push_str(zmij::Buffer::new().format_finite(number));
        }
        self.0.push(end);
    }

    /// Writes a number below 1 if nine decimals hold it, as they do most scaled values that came from a file.
    fn short_fraction(&mut self, number: f64) -> bool {
        let mut billionths = (number.abs() * 1e9 + 0.5) as u32;
        if !(100_000..1_000_000_000).contains(&billionths) || f64::from(billionths) / 1e9 != number.abs() {
            return false;
        }
        let mut text = *b"-0.000000000";
        for digit in text[3..].iter_mut().rev() {
            *digit += (billionths % 10) as u8;
            billionths /= 10;
        }
        let last = text.iter().rposition(|&digit| digit != b'0').unwrap_or_default();
        self.0.extend(text[usize::from(number > 0.0)..=last].iter().map(|digit| char::from(digit & 0x7f)));
        true
    }

    /// A header line, unless there are no values.
    fn line(&mut self, key: &str, values: impl IntoIterator<Item = f64>) {
        let mut values = values.into_iter().peekable();
        if values.peek().is_some() {
            self.0.extend([key, " "]);
        }
        while let Some(value) = values.next() {
            self.number(value, if values.peek().is_some() { ' ' } else { '\n' });
        }
    }
}
