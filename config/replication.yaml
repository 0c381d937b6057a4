# Other papers' protocols, for docs/replication.md. They split without regard to copies.

studies: [selection]

features:
  pixels_30: [{extends: pixels, params: {shape: [6, 5]}}]
  pixels_56: [{extends: pixels, params: {shape: [8, 7]}}]
  pixels_120: [{extends: pixels, params: {shape: [12, 10]}}]
  pixels_504: [{extends: pixels, params: {shape: [24, 21]}}]

methods:
  ns_9: {extends: ns, title: NS (9 dimensions), params: {n_components: 9}}

selection:
  methods: [kmedoids, rrqr, smrs]
  classifiers: [nn, ns, src, linear_svm]
  control: smrs
  datasets:
    # Elhamifar, Sapiro and Vidal 2012
    - {dataset: usps, split: {per_class: 600, max_test: 1000, allow_leaks: true}, budgets: [25]}
    - {dataset: yaleb, split: {per_class: 51, repeats: 2, allow_leaks: true}, budgets: [7]}
    # Wright et al. 2009
    - dataset: yaleb
      name: yaleb_half
      features: [pixels_30, pixels_56, pixels_120, pixels_504]
      split: {share: 0.5, repeats: 2, allow_leaks: true}
      budgets: [7]
      methods: [all_data]
      classifiers: [nn, ns_9, src, linear_svm]
    # Wilson and Martinez's protocol, with Euclidean distance on standardised columns
    - dataset: iris
      <<: &editing
        split: {folds: 10, repeats: 3, allow_leaks: true}
        budgets: [0.15]
        methods: [enn, drop2, drop3]
        classifiers: [knn3]
    - {dataset: wine, <<: *editing}
    - {dataset: sonar, <<: *editing}
    - {dataset: ionosphere, <<: *editing}
