scheduler: greedy
keep-going: true
rerun-incomplete: true
# Not `code`: Snakemake tracks scripts by their date, while our keys track what the code says.
rerun-triggers: [mtime, params, input, software-env]
quiet: [rules, host]
