"""Tidy rows in; statistics, tables, figures and pages out."""
