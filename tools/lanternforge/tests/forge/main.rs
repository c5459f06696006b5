//! lanternforge through its library and its command line, on sprites that the tests draw and damage themselves.

mod art;
mod check;
mod clean;
mod command;
mod snap;
mod steps;
