"""Figure style, tables, contact sheets, pages and safe CSV. Nothing here computes a result."""
