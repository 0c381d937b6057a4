# The catalogue of methods and feature sets. docs/configuration.md explains the keys.
# A method's place in this list gives it its colour and marker.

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

  # Outlier detectors
  screen: {import: handful.selection.screen.detectors.ScreenDetector, title: The screen}
  lof: {import: handful.selection.screen.detectors.LocalOutlier, title: LOF}
  knn_distance: {import: handful.selection.screen.detectors.NeighbourDistance, title: kNN distance}
  median_distance:
    {import: handful.selection.screen.detectors.MedianDistance, title: Distance to class median}

  # Classifiers
  nn: {import: handful.NearestNeighbour, title: NN}
  ns: {import: handful.NearestSubspace, title: NS}
  src: {import: handful.SRC, title: SRC, citation: "Wright et al. 2009"}
  svm: {import: sklearn.svm.SVC, params: {C: 10}, title: SVM}
  linear_svm: {import: sklearn.svm.SVC, params: {kernel: linear, C: 100}, title: Linear SVM}
  knn3: {extends: nn, params: {n_neighbors: 3}, title: 3-NN}

  # Feature steps
  pixels: {import: handful.datasets.features.pixels.Pixels}
  hog: {import: handful.datasets.features.descriptors.HOG}
  lbp: {import: handful.datasets.features.descriptors.LBP}
  standardise: {import: handful.datasets.features.columns.Standardised}
  pca: {import: sklearn.decomposition.PCA, params: {n_components: 50}}
  random_projection:
    {import: sklearn.random_projection.GaussianRandomProjection, params: {n_components: 100}}

features:
  auto: []
  pixels: [pixels]
  raw_pixels: [{extends: pixels, params: {unit_norm: false}}]
  standardised: [standardise]
  raw: [{extends: standardise, params: {scale: false}}]
  pca: [{extends: pixels, params: {unit_norm: false}}, pca]
  random_projection: [pixels, random_projection]
  hog: [hog]
  lbp: [lbp]
