# Selecting for the model that will be trained, against selecting once for all models.
# It downloads its data, or finds it in HANDFUL_DATA_MIRROR.

time_limit: 1800
studies: [selection]

methods:
  short_mlp: {extends: mlp, params: {learning_rate_init: 0.001}, title: MLP}

selection:
  methods: [tailored, margin, kmedoids]
  classifiers: [svm, logistic, forest]
  control: tailored
  datasets:
    - {dataset: letter, <<: &table {suite: the five tables at 3%, budgets: [0.03], also: [rmhc],
       split: &rows {share: 0.7, max_train: 3000, max_test: 2500, repeats: 3}}}
    - {dataset: satimage, <<: *table}
    - {dataset: segment, <<: *table}
    - {dataset: pendigits, <<: *table}
    - {dataset: adult_test, <<: *table}

    - {dataset: letter, name: letter_large, title: Letter (large),
       <<: &large {suite: the five tables at 30%, budgets: [0.1, 0.3, 0.5], split: *rows,
       methods: [tailored], classifiers: [logistic, boosting]}}
    - {dataset: satimage, name: satimage_large, title: Satimage (large), <<: *large}
    - {dataset: segment, name: segment_large, title: Segment (large), <<: *large}
    - {dataset: pendigits, name: pendigits_large, title: Pendigits (large), <<: *large}
    - {dataset: adult_test, name: adult_large, title: Adult (large), <<: *large}

    - {dataset: mnist, <<: &pixels {suite: MNIST and Fashion, features: [raw_pixels],
       split: {standard: true, max_train: 10000, max_test: 3000, repeats: 3}, budgets: [10, 50],
       classifiers: [svm, logistic, short_mlp]}}
    - {dataset: fashion_mnist, <<: *pixels}

    - {dataset: usps, split: {per_class: 400, repeats: 3, max_test: 1000}, budgets: [10],
       <<: &six {suite: the six image sets, classifiers: [nn, ns, src, svm]}}
    - {dataset: yaleb, split: {per_class: 51, repeats: 3}, budgets: [7], <<: *six}
    - {dataset: coil20, split: {per_class: 48, repeats: 3}, budgets: [5], <<: *six}
    - {dataset: pie, split: {per_class: 28, repeats: 3, max_test: 1000}, budgets: [3], <<: *six}
    - {dataset: orl, split: {per_class: 7, repeats: 3}, budgets: [2], <<: *six}
    - {dataset: umist, split: {per_class: 15, repeats: 3}, budgets: [3], <<: *six}

    - dataset: california_housing
      split: {share: 0.7, max_train: 9000, max_test: 3000, repeats: 3}
      budgets: [0.02]
      classifiers: [boosting, forest, logistic]
      also: [rmhc]
