# The papers' run. It downloads its data, or finds it in HANDFUL_DATA_MIRROR.
# CIFAR-10 has a configuration of its own, cifar10.yaml.

time_limit: 1800
studies: [selection, outliers, summaries, prototypes, dictionary, metric, propagation]

features:
  patches: [{extends: pixels, params: {remove_mean: true}}]

methods:
  dsmrs_alpha: {extends: dsmrs, title: D-SMRS, params: {alpha: [2, 5, 10, 20]}}
  dsmrs_pruning: {extends: dsmrs, title: D-SMRS, params: {prune_share: [0.05, 0.1, 0.3, 1]}}
  dsmrs_screen: {extends: dsmrs, title: D-SMRS, params: {screen_threshold: [2, 3, 5, null]}}

  sdl_mu: {extends: sdl, title: SDL-D, params: {mu: [0, 0.9, 0.99, 0.999, 1]}}
  sdl_atoms: {extends: sdl, title: SDL-D, params: {n_atoms: [25, 50, 100, 200]}}
  sdl_pairwise_large:
    {extends: sdl_pairwise, title: SDL-D pairwise (large), params: {n_atoms: 64, n_epochs: 25}}
  texture_d_l: {extends: sdl, title: SDL-D linear, params: {n_atoms: 64, learning_rate: 0.01}}
  texture_g_l: {extends: texture_d_l, title: SDL-G linear, params: {training: generative}}
  texture_r_l: {extends: texture_d_l, title: REC linear, params: {training: reconstructive}}
  texture_d_bl: {extends: texture_d_l, title: SDL-D bilinear, params: {model: bilinear}}
  texture_g_bl: {extends: texture_g_l, title: SDL-G bilinear, params: {model: bilinear}}
  texture_r_bl: {extends: texture_r_l, title: REC bilinear, params: {model: bilinear}}

selection:
  methods: [margin, dsmrs, dsmrs_linear, dsmrs_kernel, dsmrs_literal, smrs, kmedoids, rrqr,
            kmeans_nearest, facility_location, herding, kcenter, affinity, greedy_columns,
            random_columns, learned_prototypes]
  classifiers: [nn, ns, src, svm]
  control: margin
  datasets: # The middle budget is the headline.
    - dataset: usps
      suite: &six the six image sets
      split: {per_class: 400, repeats: 2, max_test: 800}
      budgets: [3, 10, 25]
    - {dataset: yaleb, suite: *six, split: {per_class: 51, repeats: 2}, budgets: [3, 7, 12]}
    - dataset: coil20
      suite: *six
      split: {per_class: 48, repeats: 2}
      budgets: [2, 5, 10]
      also: &rules [enn, drop1, drop2, drop3, drop4, drop5, reachable_coverage, isr,
                    cluster_boundary, cbd, fcnn, psr, chc]
    - {dataset: pie, suite: *six, split: {per_class: 28, repeats: 2, max_test: 500},
       budgets: [2, 3, 5]}
    - {dataset: orl, suite: *six, split: {per_class: 7, repeats: 3}, budgets: [1, 2, 4],
       also: [dsmrs_alpha, dsmrs_pruning]}
    - {dataset: umist, suite: *six, split: {per_class: 15, repeats: 3}, budgets: [2, 3, 6],
       also: [dsmrs_alpha, dsmrs_pruning]}
    - {dataset: yale, split: {per_class: 8, repeats: 3}, budgets: [2, 3, 5]}
    - dataset: mnist
      split: &sampled {standard: true, per_class: 200, repeats: 2, max_test: 800}
      budgets: [3, 10, 25]
    - {dataset: fashion_mnist, split: *sampled, budgets: [3, 10, 25]}
    - {dataset: pendigits, split: *sampled, budgets: [3, 10, 25], also: *rules}
    - {dataset: vehicle, split: {folds: 3}, budgets: [3, 10, 25]}

outliers:
  methods: [dsmrs, margin, smrs, smrs_filtered, kmedoids, screened_smrs, screened_kmedoids,
            screened_random]
  detectors: [screen, copies, confident_learning, lof, knn_distance, median_distance]
  classifiers: [nn, ns, src, svm]
  control: dsmrs
  datasets:
    - dataset: usps
      split: {per_class: 200, max_test: 500}
      budgets: [10]
      contamination: &spoiling
        kinds: [foreign, labels, similar_labels, near_copies, pixels, occlusion]
        levels: [0, 0.1, 0.3, 0.5]
        foreign: coil20
      also: [dsmrs_screen]
    - {dataset: yaleb, split: {per_class: 51, max_test: 300}, budgets: [7], contamination: *spoiling}

summaries:
  methods: [dsmrs, dsmrs_kernel, smrs, kmedoids, kcenter]
  datasets:
    - {dataset: video_bikes, features: [raw_pixels], budgets: [6, 8, 12], also: [shot_medoids]}
    - {dataset: coil20_film, features: [raw_pixels], budgets: [8, 12, 16], also: [shot_medoids]}
    - {dataset: yaleb_person, budgets: [8]}
    - {dataset: usps_threes, budgets: [12]}

# These two keep the whole standard test sets, on which the papers report their errors.
prototypes:
  methods: [lgm_mce, lgm_mce_paper, functional_mce, glvq, kmeans_prototypes, nn, svm]
  automatic: [size_paper, size_safe, size_economical]
  control: lgm_mce
  datasets:
    - dataset: letter
      features: [raw]
      split: {standard: true, allow_leaks: true, max_train: 4000, repeats: 2}
      budgets: [1, 2, 5, 10, 20, 40, 80]
      headline: 20
      automatic: [size_paper, size_forgiving, size_safe, size_economical]
    - {dataset: usps, features: [raw_pixels],
       split: &capped {standard: true, allow_leaks: true, max_train: 3000},
       budgets: &sizes [1, 2, 5, 10, 20]}
    - {dataset: pendigits, features: [raw], split: *capped, budgets: *sizes}
    - {dataset: satimage, features: [raw], split: *capped, budgets: *sizes}
    - dataset: pendigits
      name: noisy
      title: Pendigits, wrong labels
      features: [raw]
      split: *capped
      budgets: [5]
      contamination: &wrong_labels {kinds: [labels], levels: [0, 0.1, 0.2, 0.3]}
      methods: [lgm_mce, glvq, kmeans_prototypes, nn]
      automatic: []

dictionary:
  methods: [sdl, sdl_reconstructive, sdl_pairwise, knn3, svm, dictionary_logistic]
  judged: []
  classifiers: [nn, ns, src, svm]
  control: sdl
  datasets:
    - dataset: usps
      split: {standard: true, allow_leaks: true}
      methods: [sdl_generative, sdl_pairwise, sdl_pairwise_large, sdl_pairwise_generative,
                sdl_pairwise_reconstructive, knn3, svm, dictionary_logistic, sdl_mu, sdl_atoms]
      judged: [sdl, sdl_reconstructive]
    - {dataset: mnist, split: {standard: true, allow_leaks: true}}
    - dataset: brodatz
      features: [patches]
      split: {standard: true, allow_leaks: true}
      train_sizes: [300, 3000, 30000]
      methods: [texture_d_bl, texture_g_bl, texture_r_bl, texture_d_l, texture_g_l, texture_r_l,
                knn3]
    - dataset: usps
      name: noisy
      title: USPS, wrong labels
      split: *capped
      contamination: *wrong_labels
      methods: [sdl, sdl_reconstructive, knn3, svm]

metric:
  methods: [lmnn, itml, mgml_radius, mgml_equal, mgml_out_of_fold]
  judged: [mgml, nca, euclidean]
  selectors: []
  classifiers: [nn, ns, src, svm]
  control: mgml
  datasets:
    - {dataset: wine, <<: &table {suite: the nine small tables, split: {folds: 5}}}
    - {dataset: vehicle, <<: [*table, &selecting {budgets: [5],
       selectors: [margin, margin_in_mgml, kmedoids, kmedoids_in_mgml]}]}
    - {dataset: segment, split: {folds: 3}, <<: *selecting}
    - {dataset: coil20, title: COIL-20 (6 views), split: {per_class: 6, repeats: 3}}
    - {dataset: sonar, <<: [*table, *selecting]}
    - {dataset: ionosphere, <<: [*table, *selecting]}
    - {dataset: heart, <<: *table}
    - {dataset: wdbc, <<: *table}
    - {dataset: iris, <<: *table}
    - {dataset: glass, <<: *table}
    - {dataset: pima, <<: *table}
    - dataset: vehicle
      name: noisy
      title: Vehicle, wrong labels
      split: {folds: 3}
      contamination: *wrong_labels
      methods: [mgml, nca, euclidean]
      judged: []

propagation:
  methods: [plcp, lgc_balanced, lgc, gfhf, poisson, label_spreading, labelled_nn]
  judged: [plcp]
  selectors: [kmedoids_labels, kmeans_labels]
  online: [plcp]
  classifiers: [nn, ns, src, svm]
  control: plcp
  datasets:
    - dataset: mnist
      features: [raw_pixels]
      split: &pool {standard: true, max_train: 2500, max_test: 800, repeats: 3}
      budgets: &labels [1, 3, 5, 10]
      headline: 3
    - {dataset: usps, features: [raw_pixels], split: *pool, budgets: *labels, headline: 3}
    - {dataset: pie, split: {per_class: 30, repeats: 3}, budgets: [1, 3, 5]}
    - dataset: usps
      name: noisy
      title: USPS, wrong labels
      features: [raw_pixels]
      split: *pool
      budgets: [10]
      contamination: *wrong_labels
      methods: [plcp, lgc_balanced, labelled_nn]
      judged: []
      selectors: []
      online: []
