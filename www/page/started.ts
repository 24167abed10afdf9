// A page's markup ends in a note that it could not start, which stays if its script is missing or cannot run.
document.addEventListener("DOMContentLoaded", () => document.getElementById("unstarted")?.remove());
