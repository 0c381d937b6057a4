# The published run. It downloads its data, or finds it in HANDFUL_DATA_MIRROR, and takes under two
# hours on two cores. docs/results.md explains the protocol.

time_limit: 1800
studies: [selection, outliers, summaries, prototypes, dictionary, metric, propagation]

datasets:
  fashion_1000:
    extends: fashion_mnist
    title: Fashion-MNIST (embeddings)
    take: {"0": 100, "1": 100, "2": 100, "3": 100, "4": 100, "5": 100, "6": 100, "7": 100, "8": 100,
           "9": 100}

features:
  patches: [{extends: pixels, params: {remove_mean: true}}]

# Every grid starts with the default, which wins a tie.
methods:
  dsmrs_tuned: {extends: dsmrs, title: D-SMRS, params: {alpha: [null, 20]}, <<: &each {tune: [alpha], tune_for: each}}
  smrs_tuned: {extends: smrs, title: SMRS, params: {alpha: [5, 20], thinning: 0.05}, <<: *each}
  dsmrs_alpha: {extends: dsmrs, title: D-SMRS, params: {alpha: [2, 5, 10, 20]}}
  dsmrs_pruning: {extends: dsmrs, title: D-SMRS, params: {prune_share: [0.05, 0.1, 0.3, 1]}}

  sdl_tuned: {extends: sdl, title: SDL-D, params: {n_atoms: [50, 100]}, tune: [n_atoms]}
  pairwise_tuned:
    {extends: sdl_pairwise, title: SDL-D pairwise, params: {n_atoms: [32, 48], sparsity: [0.15, 0.08]},
     tune: [n_atoms, sparsity]}
  knn_tuned: {extends: nn, title: k-NN, params: {n_neighbors: &votes [3, 1, 9]}, tune: [n_neighbors]}
  sdl_mu: {extends: sdl, title: SDL-D, params: {mu: [0, 0.99, 0.999, 1]}}
  texture_d_l: {extends: sdl, title: SDL-D linear, params: {n_atoms: 64, learning_rate: 0.01}}
  texture_g_l: {extends: texture_d_l, title: SDL-G linear, params: {training: generative}}
  texture_r_l: {extends: texture_d_l, title: REC linear, params: {training: reconstructive}}
  texture_d_bl: {extends: texture_d_l, title: SDL-D bilinear, params: {model: bilinear}}
  texture_g_bl: {extends: texture_g_l, title: SDL-G bilinear, params: {model: bilinear}}
  texture_r_bl: {extends: texture_r_l, title: REC bilinear, params: {model: bilinear}}

  mgml_tuned:
    {extends: mgml, title: MGML, params: {n_neighbors: *votes, shrinkage: [0.1, 0.4]}, tune: [n_neighbors, shrinkage]}
  lmnn_tuned:
    {extends: lmnn, title: LMNN, params: {n_neighbors: *votes, max_iter: [200, 10]}, tune: [n_neighbors, max_iter]}
  itml_tuned:
    {extends: itml, title: ITML, params: {n_neighbors: *votes, gamma: [1, 0.01]}, tune: [n_neighbors, gamma]}
  nca_tuned: {extends: nca, title: NCA, <<: &voting {params: {n_neighbors: *votes}, tune: [n_neighbors]}}
  euclidean_tuned: {extends: euclidean, title: Euclidean, <<: *voting}

  plcp_tuned:
    {extends: plcp, title: PLCP, params: {n_neighbors: &edges [10, 5, 20], alpha: &reach [0.99, 0.9], form: sparse},
     tune: [n_neighbors, alpha]}
  lgc_tuned: {extends: lgc, title: LGC, params: {n_neighbors: *edges, alpha: *reach}, tune: [n_neighbors, alpha]}
  balanced_tuned: {extends: lgc_tuned, title: LGC (balanced), params: {balance: auto}}
  gfhf_tuned:
    {extends: gfhf, title: GFHF, params: {n_neighbors: *edges, balance: [false, auto]}, tune: [n_neighbors, balance]}
  poisson_tuned: {extends: poisson, title: Poisson, params: {n_neighbors: *edges}, tune: [n_neighbors]}

selection:
  methods: [tailored, margin, dsmrs_tuned, kmedoids, smrs_tuned, rrqr, kmeans_nearest,
            facility_location, herding, kcenter, random_columns]
  headline_only: [smrs_tuned, rrqr, kmeans_nearest, kcenter, random_columns, rmhc]
  classifiers: [nn, ns, src, svm_tuned, logistic, forest]
  scalings: [unit_rows]
  control: tailored
  datasets: # The middle budget is the headline. Mice and vowels are split by mouse and by speaker.
    - dataset: banknote
      <<: &unseen
        suite: the unseen suite
        split: {share: 0.7, max_train: 2000, max_test: 1000, repeats: 5}
        budgets: [0.01, 0.03, 0.1]
        also: [rmhc]
        transfer: [tailored]
    - {dataset: dermatology, <<: *unseen}
    - {dataset: dry_bean, <<: *unseen}
    - {dataset: isolet, <<: *unseen}
    - {dataset: mfeat_fou, <<: *unseen}
    - {dataset: mice_protein, <<: *unseen}
    - {dataset: page_blocks, <<: *unseen}
    - {dataset: seeds, <<: *unseen}
    - {dataset: semeion, <<: *unseen, scalings: [pixels, raw_pixels]}
    - {dataset: vowel, <<: *unseen}
    - {dataset: waveform, <<: *unseen}
    - {dataset: yeast, <<: *unseen}

    - dataset: usps
      split: {per_class: 150, max_test: 500, repeats: 5}
      budgets: [3, 10, 25]
      <<: &images
        suite: the papers' image sets
        features: [pixels]
        scalings: [raw_pixels]
        classifiers: [nn, ns, src, svm_tuned]
        unranked: [dsmrs, dsmrs_kernel, dsmrs_literal, smrs]
    - {dataset: yaleb, split: {per_class: 51, repeats: 5}, budgets: [3, 7, 12], <<: *images}
    - dataset: coil20
      split: {per_class: 48, repeats: 5}
      budgets: [5]
      <<: *images
      unranked: [dsmrs, dsmrs_kernel, dsmrs_literal, smrs, enn, drop1, drop2, drop3, drop4, drop5,
                 reachable_coverage, isr, cluster_boundary, cbd, fcnn, psr, chc]
    - {dataset: pie, split: {per_class: 14, max_test: 500, repeats: 5}, budgets: [2], <<: *images}
    - {dataset: orl, split: {per_class: 7, repeats: 5}, budgets: [2], <<: *images}
    - dataset: umist
      split: {per_class: 15, repeats: 5}
      budgets: [3]
      <<: *images
      unranked: [dsmrs, dsmrs_kernel, dsmrs_literal, smrs, dsmrs_alpha, dsmrs_pruning]

    - dataset: banking77
      title: BANKING77 (text)
      split: {standard: true, max_train: 2000, max_test: 1000, repeats: 5}
      budgets: [2]
      <<: &others
        suite: text and embeddings
        scalings: [] # Their rows have one length and one unit.
        methods: [tailored, margin, dsmrs_tuned, kmedoids, facility_location, herding]
        classifiers: [nn, logistic]
    - {dataset: fashion_1000, features: [embeddings], split: {share: 0.7, repeats: 5}, budgets: [3], <<: *others}
    - dataset: california_housing
      split: {share: 0.7, max_train: 3000, max_test: 2000, repeats: 5}
      budgets: [0.03]
      methods: [tailored, kmedoids, facility_location, herding, rmhc]
      classifiers: [logistic, forest]

outliers:
  methods: [dsmrs, margin, smrs, kmedoids, smrs_filtered, screened_smrs, screened_kmedoids]
  detectors: [screen, copies, confident_learning, lof, knn_distance, median_distance]
  classifiers: [nn, ns, src, svm]
  control: dsmrs
  datasets:
    - dataset: usps
      split: {per_class: 80, max_test: 300, repeats: 3}
      budgets: [10]
      contamination: &spoiling
        kinds: [foreign, labels, similar_labels, near_copies, pixels, occlusion]
        levels: [0, 0.1, 0.3]
        foreign: coil20
    - {dataset: yaleb, split: {per_class: 25, max_test: 300, repeats: 3}, budgets: [7], contamination: *spoiling}

# There is no test set to draw, so the repeats differ in their seeds.
summaries:
  methods: [dsmrs, dsmrs_kernel, smrs, kmedoids, kcenter]
  datasets:
    - {dataset: video_bikes, budgets: [6, 8, 12], <<: &film {features: [raw_pixels], split: {repeats: 3},
       also: [shot_medoids]}}
    - {dataset: coil20_film, budgets: [8, 12, 16], <<: *film}
    - {dataset: yaleb_person, split: {repeats: 3}, budgets: [8]}
    - {dataset: usps_threes, split: {repeats: 3}, budgets: [12]}

# These two keep the whole standard test sets, on which the papers report their errors.
prototypes:
  methods: [lgm_mce, functional_mce, glvq, kmeans_prototypes, lgm_mce_paper, nn, svm_tuned]
  automatic: []
  headline_only: [lgm_mce_paper]
  control: lgm_mce
  datasets:
    - dataset: letter
      features: [raw]
      split: &capped {standard: true, allow_leaks: true, max_train: 2000, repeats: 3}
      budgets: &sizes [1, 2, 5, 10, 20]
      automatic: &rules [size_paper, size_safe, size_economical]
    - {dataset: usps, features: [raw_pixels], split: *capped, budgets: *sizes}
    - {dataset: pendigits, features: [raw], split: *capped, budgets: *sizes, automatic: *rules}
    - {dataset: satimage, features: [raw], split: *capped, budgets: *sizes}
    - dataset: pendigits
      name: noisy
      title: Pendigits, wrong labels
      features: [raw]
      split: *capped
      budgets: [5]
      contamination: &wrong_labels {kinds: [labels], levels: [0, 0.1, 0.3]}
      methods: [lgm_mce, glvq, kmeans_prototypes, nn]

dictionary:
  methods: [pairwise_tuned, sdl_tuned, svm_tuned, knn_tuned, sdl_generative, sdl_reconstructive]
  judged: []
  classifiers: [nn, ns, src, svm]
  control: pairwise_tuned
  datasets:
    - {dataset: usps, features: [pixels], split: *capped, judged: [sdl, sdl_reconstructive], also: [sdl_mu]}
    - {dataset: mnist, features: [pixels], split: {standard: true, allow_leaks: true, max_train: 2000,
       max_test: 3000, repeats: 3}}
    - {dataset: semeion, features: [pixels]}
    - dataset: usps # The repeats of a whole standard split differ in their seeds.
      name: usps_all
      title: USPS, all
      features: [pixels]
      split: {standard: true, allow_leaks: true, repeats: 3}
      methods: [pairwise_tuned, svm_tuned, knn_tuned]
    - dataset: brodatz
      features: [patches]
      split: {standard: true, allow_leaks: true, max_test: 3000, repeats: 3}
      train_sizes: [300, 1500, 7500]
      methods: [texture_d_bl, texture_g_bl, texture_r_bl, texture_d_l, texture_g_l, texture_r_l, knn3]
    - dataset: usps
      name: noisy
      title: USPS, wrong labels
      features: [pixels]
      split: *capped
      contamination: *wrong_labels
      methods: [sdl, sdl_reconstructive, knn3, svm]

metric:
  methods: [mgml_tuned, lmnn_tuned, nca_tuned, itml_tuned, euclidean_tuned]
  judged: []
  selectors: []
  classifiers: [nn, ns, src, svm]
  control: mgml_tuned
  datasets:
    - {dataset: banknote, <<: &new {suite: the unseen suite,
       split: &few {share: 0.7, max_train: 400, max_test: 1000, repeats: 3}}}
    - {dataset: dermatology, <<: *new}
    - {dataset: dry_bean, <<: *new}
    - {dataset: isolet, <<: *new}
    - {dataset: mfeat_fou, <<: *new}
    - {dataset: mice_protein, <<: *new}
    - {dataset: page_blocks, <<: *new}
    - {dataset: seeds, <<: *new}
    - {dataset: semeion, <<: *new}
    - {dataset: vowel, <<: *new}
    - {dataset: waveform, <<: *new}
    - {dataset: yeast, <<: *new}
    - {dataset: wine, <<: &table {suite: the nine small tables, split: *few, judged: [mgml, euclidean],
       unranked: [mgml, mgml_radius, mgml_equal, mgml_out_of_fold]}}
    - {dataset: vehicle, <<: [*table, &selecting {budgets: [5],
       selectors: [margin, margin_in_mgml, kmedoids, kmedoids_in_mgml]}]}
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
      split: *few
      contamination: *wrong_labels
      methods: [mgml, nca, euclidean]

propagation:
  methods: [plcp_tuned, balanced_tuned, poisson_tuned, gfhf_tuned, lgc_tuned, labelled_nn]
  judged: []
  selectors: []
  online: []
  classifiers: [nn, ns, src, svm]
  control: plcp_tuned
  datasets:
    - {dataset: banknote, <<: &newer {suite: the unseen suite, budgets: [3],
       split: {share: 0.7, max_train: 1000, max_test: 500, repeats: 3}}}
    - {dataset: dermatology, <<: *newer}
    - {dataset: dry_bean, <<: *newer}
    - {dataset: isolet, <<: *newer}
    - {dataset: mfeat_fou, <<: *newer}
    - {dataset: mice_protein, <<: *newer}
    - {dataset: page_blocks, <<: *newer}
    - {dataset: seeds, <<: *newer}
    - {dataset: semeion, <<: *newer}
    - {dataset: vowel, <<: *newer}
    - {dataset: waveform, <<: *newer}
    - {dataset: yeast, <<: *newer}
    - {dataset: mnist, <<: &digits {features: [raw_pixels], budgets: [1, 3, 10],
       split: &pool {standard: true, max_train: 1500, max_test: 800, repeats: 3},
       <<: &whole {suite: the paper's kind of images, judged: [plcp], online: [plcp]}}}
    - {dataset: usps, <<: *digits}
    - {dataset: pie, split: {per_class: 15, max_test: 500, repeats: 3}, budgets: [3], <<: *whole}
    - dataset: usps
      name: noisy
      title: USPS, wrong labels
      features: [raw_pixels]
      split: *pool
      budgets: [10]
      contamination: *wrong_labels
      methods: [plcp, lgc_balanced, labelled_nn]
