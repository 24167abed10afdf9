mod coding;
mod estimators;
mod joint;
mod ranking;
