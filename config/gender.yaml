# MGML's gender experiment, on your own copy of a face dataset: a folder that holds one folder of
# cropped faces for each class. If a person appears twice, see "Groups" in docs/configuration.md.
#   snakemake --cores 2 --configfile config/gender.yaml --config 'datasets={faces: {path: DIR}}'

studies: [metric]

datasets:
  faces: {path: faces, title: Faces}

metric:
  methods: [nca, lmnn, itml]
  judged: [mgml, euclidean]
  selectors: []
  datasets:
    - {dataset: faces, features: [pixels, lbp], split: {folds: 5}}
