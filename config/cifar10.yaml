# The experiments on CIFAR-10, which is a 160 MB download.
# Its embeddings need the `embeddings` extra.

studies: [selection, metric, propagation]

selection:
  methods: [margin, kmedoids]
  classifiers: [nn, ns, src, svm]
  control: margin
  datasets:
    - dataset: cifar10
      features: [pixels, hog, embeddings]
      split: {per_class: 100, max_test: 500, repeats: 5}
      budgets: [2, 5, 20]

metric:
  methods: [nca, lmnn, itml, mgml_radius]
  judged: [mgml, euclidean]
  selectors: []
  datasets:
    - {dataset: cifar10, features: [hog], split: {per_class: 150, max_test: 1000, repeats: 3}}

propagation:
  methods: [plcp, lgc_balanced, lgc, gfhf, poisson, label_spreading, labelled_nn]
  datasets:
    - dataset: cifar10
      features: [hog, embeddings]
      split: {per_class: 100, max_test: 500, repeats: 3}
      budgets: [1, 3, 10]
