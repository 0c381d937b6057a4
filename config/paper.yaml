# The papers' run. It downloads its data, or finds it in HANDFUL_DATA_MIRROR.

studies: [selection, outliers, summaries]


methods:
  dsmrs_alpha: {extends: dsmrs, title: D-SMRS, params: {alpha: [2, 5, 10, 20]}}
  dsmrs_pruning: {extends: dsmrs, title: D-SMRS, params: {prune_share: [0.05, 0.1, 0.3, 0.6, 1]}}
  dsmrs_screen: {extends: dsmrs, title: D-SMRS, params: {screen_threshold: [1.5, 2, 3, 5, null]}}

selection:
  methods: [margin, dsmrs, dsmrs_linear, dsmrs_kernel, dsmrs_literal, smrs, kmedoids, rrqr,
            kmeans_nearest, facility_location, herding, kcenter, affinity, greedy_columns,
            random_columns]
  classifiers: [nn, ns, src, svm]
  control: margin
  datasets:
    - dataset: usps
      suite: &six the six image sets
      split: {per_class: 400, repeats: 3, max_test: 1000}
      budgets: [3, 10, 25]
      also: [enn, drop1, drop2, drop3, drop4, drop5, reachable_coverage, isr, cluster_boundary,
             cbd, fcnn, psr, chc, dsmrs_alpha, dsmrs_pruning]
    - dataset: yaleb
      suite: *six
      split: {per_class: 51, repeats: 3}
      budgets: [3, 7, 15]
      also: [enn, drop1, drop2, drop3, drop4, drop5, reachable_coverage, isr, cluster_boundary,
             cbd, fcnn, psr, chc, dsmrs_alpha, dsmrs_pruning]
    - dataset: coil20
      suite: *six
      split: {per_class: 48, repeats: 3}
      budgets: [2, 5, 10]
      also: &rules [enn, drop1, drop2, drop3, drop4, drop5, reachable_coverage, isr,
                    cluster_boundary, cbd, fcnn, psr, chc]
    - {dataset: pie, suite: *six, split: {per_class: 28, repeats: 3}, budgets: [2, 3, 6]}
    - {dataset: orl, suite: *six, split: {per_class: 7, repeats: 3}, budgets: [1, 2, 4]}
    - {dataset: umist, suite: *six, split: {per_class: 15, repeats: 3}, budgets: [2, 3, 6]}
    - {dataset: yale, split: {per_class: 8, repeats: 3}, budgets: [2, 3, 5]}
    - dataset: mnist
      split: &standard {standard: true, per_class: 300, repeats: 2, max_test: 1000}
      budgets: [3, 10, 25]
    - {dataset: fashion_mnist, split: *standard, budgets: [3, 10, 25]}
    - {dataset: pendigits, split: *standard, budgets: [3, 10, 25], also: *rules}
    - {dataset: vehicle, split: {folds: 5}, budgets: [3, 10, 25]}
    - {dataset: segment, split: {folds: 3}, budgets: [3, 10, 25]}

outliers:
  methods: [dsmrs, margin, smrs, smrs_filtered, kmedoids, screened_smrs, screened_kmedoids,
            screened_random]
  detectors: [screen, lof, knn_distance, median_distance]
  classifiers: [nn, ns, src, svm]
  control: dsmrs
  datasets:
    - dataset: usps
      split: {per_class: 200, repeats: 2, max_test: 500}
      budgets: [10]
      contamination: &spoiling
        kinds: [foreign, labels, pixels, occlusion]
        levels: [0, 0.1, 0.3, 0.5]
        foreign: coil20
      also: [dsmrs_screen]
    - {dataset: yaleb, split: {per_class: 51}, budgets: [7], contamination: *spoiling}

summaries:
  methods: [dsmrs, dsmrs_kernel, smrs, kmedoids, margin, facility_location, kcenter]
  datasets:
    - {dataset: video_bikes, budgets: [6, 8, 12]}
    - {dataset: coil20_film, budgets: [8, 12, 16]}
    - {dataset: yaleb_person, budgets: [8]}
    - {dataset: usps_threes, budgets: [12]}
