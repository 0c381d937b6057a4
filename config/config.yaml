# The default run, `demo`: small, offline, on data that comes with scikit-learn.
# Your own file is laid over this one: mappings merge, and lists replace.
# docs/configuration.md describes every key.

seed: 0
time_limit: 600 # seconds for one fit
studies: [selection, outliers, summaries, prototypes, dictionary, metric, propagation]

selection:
  methods: [margin, dsmrs, smrs, kmedoids, rrqr, drop3, learned_prototypes]
  classifiers: [nn, ns, src, svm]
  control: margin
  datasets:
    - dataset: digits
      split: {per_class: 100, repeats: 3}
      budgets: [2, 5, 10]
    - dataset: breast_cancer # Wrappers are fitted for each classifier, so they get a small case.
      split: {share: 0.7, repeats: 2}
      budgets: [3, 8]
      methods: [tailored, rmhc, margin]
      classifiers: [logistic, forest]
      transfer: [tailored]

outliers:
  methods: [dsmrs, smrs, screened_smrs]
  detectors: [screen, lof]
  classifiers: [nn, ns, src, svm]
  control: dsmrs
  datasets:
    - dataset: digits
      split: {per_class: 60, max_test: 300}
      budgets: [5]
      contamination: {kinds: [foreign, labels, pixels, occlusion], levels: [0, 0.1, 0.3]}

summaries:
  methods: [dsmrs, kmedoids, shot_medoids]
  datasets:
    - {dataset: photo_film, budgets: [6, 8, 12]}

prototypes:
  methods: [lgm_mce, glvq, kmeans_prototypes, nn]
  automatic: [size_safe, size_economical]
  control: lgm_mce
  datasets:
    - {dataset: digits, split: {per_class: 60}, budgets: [1, 2, 5]}

dictionary:
  methods: [knn3, dictionary_logistic]
  judged: [sdl, sdl_reconstructive]
  classifiers: [nn, ns, src, svm]
  datasets:
    - {dataset: digits, split: {per_class: 120}}

metric:
  methods: [nca]
  judged: [mgml, euclidean]
  selectors: [kmedoids, kmedoids_in_mgml]
  classifiers: [nn, ns, src, svm]
  control: mgml
  datasets:
    - {dataset: wine_bundled, split: {folds: 5}, budgets: [3]}

propagation:
  methods: [plcp, lgc_balanced, labelled_nn]
  judged: [plcp]
  selectors: [kmedoids_labels]
  online: [plcp]
  classifiers: [nn, ns, src, svm]
  control: plcp
  datasets:
    - {dataset: digits, split: {per_class: 100, repeats: 3}, budgets: [1, 3, 10]}
