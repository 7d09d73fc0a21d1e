"""The record of a class: automatic results, manual marks and policy."""
