# The catalogue of methods and feature sets. docs/configuration.md explains the keys.
# A method's position in this list gives it its marker.

methods:
  # Selectors with a budget
  margin: {import: handful.MarginSelector, title: Margin}
  dsmrs:
    import: handful.DSMRS
    title: D-SMRS
    citation: our reconstruction of Dornaika and Kamal Aldine, Decremental Sparse Modeling Representative Selection for prototype selection, 2015
  smrs: {import: handful.SMRS, title: SMRS, citation: "Elhamifar, Sapiro and Vidal, CVPR 2012"}
  kmedoids: {import: handful.KMedoids, title: k-medoids}
  rrqr: {import: handful.RRQR, title: RRQR}
  dsmrs_kernel: {extends: dsmrs, params: {kernel: rbf}, title: D-SMRS (kernel)}
  dsmrs_linear: {extends: dsmrs, params: {kernel: linear}, title: D-SMRS (linear)}
  dsmrs_literal: {import: handful.LiteralDSMRS, title: D-SMRS (literal)}
  smrs_filtered: {extends: smrs, params: {max_row_sparsity: 0.16}, title: SMRS (filtered)}
  kmeans_nearest: {import: handful.KMeansNearest, title: Nearest to k-means}
  facility_location: {import: handful.FacilityLocation, title: Facility location}
  herding: {import: handful.Herding, title: Herding}
  kcenter: {import: handful.KCenter, title: k-center}
  affinity: {import: handful.AffinityPropagation, title: Affinity propagation}
  greedy_columns: {import: handful.GreedyColumns, title: Greedy columns}
  random_columns: {import: handful.RandomisedColumns, title: Randomised columns}
  screened_smrs:
    {import: handful.Screened, params: {selector: {extends: smrs}}, title: Screened SMRS}
  screened_kmedoids:
    {import: handful.Screened, params: {selector: {extends: kmedoids}}, title: Screened k-medoids}
  screened_random:
    {import: handful.Screened, params: {selector: {extends: random}}, title: Screened random}
  shot_medoids: {import: handful.ShotMedoids, title: Shot medoids}
  uniform: {import: handful.UniformSelector, title: Uniform}
  random: {import: handful.RandomSelector, title: Random, role: chance}
  all_data: {import: handful.AllData, title: All data, role: ceiling}

  # Rules that choose their own size
  enn: {import: handful.ENN, title: ENN}
  drop1: {import: handful.DROP1, title: DROP1}
  drop2: {import: handful.DROP2, title: DROP2}
  drop3: {import: handful.DROP3, title: DROP3}
  drop4: {import: handful.DROP4, title: DROP4}
  drop5: {import: handful.DROP5, title: DROP5}
  reachable_coverage: {import: handful.ReachableCoverage, title: Reachable/Coverage}
  isr: {import: handful.ISR, title: ISR}
  cluster_boundary: {import: handful.ClusterBoundary, title: Cluster boundary}
  cbd: {import: handful.CBD, title: CBD}
  fcnn: {import: handful.FCNN, title: FCNN}
  psr: {import: handful.PSR, title: PSR}
  chc: {import: handful.CHC, title: CHC}

  # Learned prototypes
  lgm_mce:
    import: handful.LGMMCE
    title: LGM-MCE
    citation: our reconstruction of large geometric margin minimum classification error training
  lgm_mce_paper: {extends: lgm_mce, params: {widening: 1}, title: LGM-MCE (paper's window)}
  functional_mce: {import: handful.LGMMCE, params: {measure: functional}, title: Functional MCE}
  glvq: {import: handful.LGMMCE, params: {measure: relative}, title: GLVQ}
  kmeans_prototypes: {import: handful.LGMMCE, params: {n_epochs: 0}, title: k-means}
  size_paper: {extends: lgm_mce_paper, params: {size_rule: tolerance}, title: Paper's rule}
  size_forgiving: {extends: size_paper, params: {tolerance: 1}, title: Paper's rule (t = +1)}
  size_safe: {extends: lgm_mce, title: Default rule}
  size_economical: {extends: lgm_mce, params: {size_rule: economical}, title: Economical rule}
  learned_prototypes: {import: handful.LearnedPrototypes, title: LGM-MCE}

  # Dictionaries
  sdl:
    import: handful.SDL
    title: SDL-D
    citation: our reconstruction of Mairal, Bach, Ponce, Sapiro and Zisserman, Supervised Dictionary Learning
  sdl_generative: {extends: sdl, params: {training: generative}, title: SDL-G}
  sdl_reconstructive: {extends: sdl, params: {training: reconstructive}, title: REC}
  sdl_pairwise: {extends: sdl, params: {multiclass: pairwise, n_atoms: 32}, title: SDL-D pairwise}
  sdl_pairwise_generative:
    {extends: sdl_pairwise, params: {training: generative}, title: SDL-G pairwise}
  sdl_pairwise_reconstructive:
    {extends: sdl_pairwise, params: {training: reconstructive}, title: REC pairwise}
  dictionary_logistic:
    import: handful.methods.dictionary.baseline.DictionaryLogistic
    title: scikit-learn dictionary

  # Metrics
  mgml:
    import: handful.MGML
    title: MGML
    citation: our reconstruction of Zhu, Hu, Zuo and Yang, Information Sciences 282, 2014
  mgml_radius: {extends: mgml, params: {granules: radius}, title: MGML (radius)}
  mgml_equal: {extends: mgml, params: {weighting: equal}, title: MGML (equal weights)}
  mgml_out_of_fold: {extends: mgml, params: {weighting: out_of_fold}, title: MGML (out of fold)}
  nca: {import: handful.NCA, title: NCA}
  lmnn: {import: handful.LMNN, title: LMNN}
  itml: {import: handful.ITML, title: ITML}
  euclidean: {import: handful.methods.metric.baselines.Euclidean, title: Euclidean, role: chance}
  margin_in_mgml:
    import: handful.InSpace
    params: {transformer: {extends: mgml}, selector: {extends: margin}}
    title: Margin in MGML
  kmedoids_in_mgml:
    {extends: margin_in_mgml, params: {selector: {extends: kmedoids}}, title: k-medoids in MGML}

  # Propagation
  plcp:
    import: handful.PLCP
    title: PLCP
    citation: Huang, Wang, Liu and Lang, ICME 2013, with our reconstruction of Huang, Liu, Ma and Lang, Neurocomputing, 2015
  lgc_balanced: {import: handful.LGC, params: {balance: true}, title: LGC (balanced)}
  lgc: {import: handful.LGC, title: LGC}
  gfhf: {import: handful.GFHF, title: GFHF}
  poisson: {import: handful.PoissonLearning, title: Poisson}
  label_spreading:
    import: sklearn.semi_supervised.LabelSpreading
    params: {kernel: knn, n_neighbors: 10, alpha: 0.99, max_iter: 1000}
    title: LabelSpreading
  labelled_nn:
    import: handful.methods.propagation.wrappers.LabelledOnly
    params: {classifier: {extends: nn}}
    title: 1-NN
    role: chance
  random_labels:
    import: handful.methods.propagation.wrappers.ChosenLabels
    params: {selector: {extends: random}, learner: {extends: plcp}}
    title: Random
    role: chance
  kmedoids_labels:
    {extends: random_labels, params: {selector: {extends: kmedoids}}, title: k-medoids, role: ""}
  kmeans_labels:
    {extends: kmedoids_labels, params: {selector: {extends: kmeans_nearest}}, title: Nearest to k-means}
  dsmrs_labels:
    {extends: kmedoids_labels, params: {selector: {extends: dsmrs_kernel}}, title: D-SMRS (kernel)}

  # Outlier detectors
  screen: {import: handful.methods.quality.detectors.ScreenDetector, title: The screen}
  copies: {import: handful.methods.quality.detectors.CopyDetector, title: The copy finder}
  confident_learning:
    {import: handful.methods.quality.detectors.ConfidentLearning, title: Confident learning}
  lof: {import: handful.methods.quality.detectors.LocalOutlier, title: LOF}
  knn_distance: {import: handful.methods.quality.detectors.NeighbourDistance, title: kNN distance}
  median_distance:
    {import: handful.methods.quality.detectors.MedianDistance, title: Distance to class median}

  # Classifiers. Those of methods/models/table.py are filled in from there, or added at the end.
  nn: {}
  ns: {}
  src: {citation: "Wright et al. 2009"}
  svm: {}
  linear_svm: {import: sklearn.svm.SVC, params: {kernel: linear, C: 100}, title: Linear SVM}
  knn3: {extends: nn, params: {n_neighbors: 3}, title: 3-NN}

  # Feature steps
  pixels: {import: handful.datasets.features.pixels.Pixels}
  hog: {import: handful.datasets.features.descriptors.HOG}
  lbp: {import: handful.datasets.features.descriptors.LBP}
  embeddings: {import: handful.datasets.features.embeddings.Embeddings}
  tfidf: {import: handful.datasets.features.tfidf.TfIdf}
  unit_length: {import: handful.datasets.features.brightness.UnitLengthIfHarmless}
  balance: {import: handful.datasets.features.columns.Balanced}
  standardise: {import: handful.datasets.features.columns.Standardised}
  pca: {import: sklearn.decomposition.PCA, params: {n_components: 50}}
  random_projection:
    {import: sklearn.random_projection.GaussianRandomProjection, params: {n_components: 100}}

  # Wrappers, which train each classifier of a study while they choose for it
  tailored: {import: handful.TailoredSelector, per_classifier: true, title: Tailored}
  rmhc: {import: handful.RMHC, per_classifier: true, title: RMHC}

  # Deep learning's selectors
  el2n: {import: handful.EL2N, title: EL2N, citation: "Paul, Ganguli and Dziugaite 2021, our implementation"}
  ccs: {import: handful.CCS, title: CCS, citation: "Zheng, Liu, Lai and Prakash 2023, our implementation"}
  moderate: {import: handful.Moderate, title: Moderate, citation: "Xia et al. 2023, our implementation"}
  typiclust:
    import: handful.TypiClust
    title: TypiClust
    citation: "Hacohen, Dekel and Weinshall 2022, our implementation"
  maxherding:
    import: handful.MaxHerding
    title: MaxHerding
    citation: "Bae, Noh and Sutherland 2024, our implementation"
  typiclust_labels: {extends: kmedoids_labels, params: {selector: {extends: typiclust}}, title: TypiClust}
  maxherding_labels: {extends: kmedoids_labels, params: {selector: {extends: maxherding}}, title: MaxHerding}

  # The same with a network that is trained briefly on all the images. They need PyTorch.
  proxy_convnet: {extends: small_convnet, params: {max_steps: 200, batch_size: 64}}
  el2n_network: {extends: el2n, params: {proxy: {extends: proxy_convnet}}, title: EL2N (network)}
  ccs_network: {extends: ccs, params: {proxy: {extends: proxy_convnet}}, title: CCS (network)}
  herding_network:
    import: handful.InSpace
    params: {transformer: {extends: proxy_convnet}, selector: {extends: herding}}
    title: Herding (network)
  kcenter_network:
    {extends: herding_network, params: {selector: {extends: kcenter}}, title: k-center (network)}
  moderate_network:
    {extends: herding_network, params: {selector: {extends: moderate}}, title: Moderate (network)}
  network_pixels: {import: handful.datasets.features.pixels.NetworkPixels}

  # Its first setting is `svm`, and wins a tie.
  svm_tuned:
    import: handful.methods.classifiers.svm.GaussianSVM
    params: {C: [10, 1, 100], gamma: [1, 0.25, 3]}
    tune: [C, gamma]
    regressor: svm_regressor
    title: SVM
  unit_rows: {import: sklearn.preprocessing.Normalizer}

  # The settings of PLCP's conference paper
  plcp_conference:
    extends: plcp
    params: {n_neighbors: 100, n_proxies: 40, alpha: 0.89, bandwidth: diameter, balance: false,
             share_labels: false}
    title: PLCP (conference)

# These keep their colour from study to study. Other methods take any that a figure has free.
colours:
  tailored: &lead "#D55E00"
  margin: "#0072B2"
  dsmrs: "#009E73"
  kmedoids: "#E69F00"
  smrs: "#CC79A7"
  lgm_mce: *lead
  sdl: *lead
  sdl_pairwise: "#0072B2"
  screen: *lead
  mgml: *lead
  plcp: *lead

features:
  auto: [] # Whichever of the others suits the dataset.
  pixels: [pixels]
  raw_pixels: [{extends: pixels, params: {unit_norm: false}}]
  network_pixels: [network_pixels]
  adaptive_pixels: [{extends: pixels, params: {unit_norm: false}}, unit_length]
  columns: [balance]
  standardised: [standardise]
  unit_rows: [standardise, unit_rows]
  raw: [{extends: standardise, params: {scale: false}}]
  pca: [{extends: pixels, params: {unit_norm: false}}, pca]
  random_projection: [pixels, random_projection]
  hog: [hog]
  lbp: [lbp]
  embeddings: [embeddings]
  tfidf: [tfidf]
