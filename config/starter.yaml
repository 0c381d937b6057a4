# A study of your own. Run it with:  handful run --configfile study.yaml
# This file's name names the run, so the report will be reports/study/index.html.
# It is laid over the defaults: mappings merge, and lists replace. Paths start from the folder
# that you run in. docs/configuration.md describes every key.

seed: 0
time_limit: 600 # seconds for one fit

# Also: outliers, summaries, prototypes, dictionary, metric, propagation.
studies: [selection]

# Your own data: a table, a folder or archive of images with one folder per class, or arrays.
# datasets:
#   mine: {path: my_table.csv, options: {label: species}}

# Your own methods, and variants of ours. A list is swept, unless `tune` names it.
# methods:
#   my_selector: {import: "my_selector.py:MySelector", title: Mine}
#   dsmrs_tuned: {extends: dsmrs, params: {alpha: [2, 5, 10]}, tune: [alpha], tune_for: each}

selection:
  methods: [tailored, margin, dsmrs, kmedoids] # Random and all the data always take part.
  classifiers: [nn, svm_tuned] # Also: ns, src, svm, logistic, forest, boosting, mlp.
  control: tailored # The method that the others are tested against.
  datasets:
    - dataset: digits
      split: {share: 0.7, repeats: 3} # Or per_class, folds or standard.
      budgets: [2, 5, 10] # Samples to keep of each class.
      # scalings: [raw_pixels] # Lets rivals choose in other features too; for a table, unit_rows.

# figures: {width: column, methods: [tailored, kmedoids], labels: {tailored: Ours}}
