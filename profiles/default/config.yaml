scheduler: greedy
keep-going: true
rerun-incomplete: true
# Not `code`: Snakemake tracks scripts by their date, while our keys track what the code says.
rerun-triggers: [mtime, params, input, software-env]
max-checksum-file-size: 0 # A rewritten worklist means that its table is due, even if it is the same.
quiet: [rules, host]
