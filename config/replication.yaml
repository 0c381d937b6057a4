# Other papers' protocols, for docs/replication.md. They split without regard to copies.

studies: [selection, propagation]

features:
  pixels_30: [{extends: sampled, params: {shape: [6, 5]}}]
  pixels_56: [{extends: sampled, params: {shape: [8, 7]}}]
  pixels_120: [{extends: sampled, params: {shape: [12, 10]}}]
  pixels_504: [{extends: sampled, params: {shape: [24, 21]}}]
  averaged_30: [{extends: pixels, params: {shape: [6, 5]}}]
  averaged_56: [{extends: pixels, params: {shape: [8, 7]}}]
  averaged_120: [{extends: pixels, params: {shape: [12, 10]}}]
  averaged_504: [{extends: pixels, params: {shape: [24, 21]}}]

methods:
  sampled: {extends: pixels, params: {antialias: false}}
  ns_9: {extends: ns, title: NS (9 dimensions), params: {n_components: 9}}
  smrs_thinned: {extends: smrs, title: SMRS (thinned), params: {thinning: 0.05}}

  lgc_conference: {extends: lgc, params: {n_neighbors: 100, alpha: 0.89, bandwidth: diameter}}
  gfhf_conference: {extends: gfhf, params: {n_neighbors: 100, balance: counts}}
  # The labels are drawn without regard to their classes.
  random_labels: {extends: random_labels, title: 1-NN, params: {learner: {extends: labelled_nn}}}
  drawn_plcp: {extends: random_labels, title: PLCP, role: "", params: {learner: {extends: plcp_conference}}}
  drawn_lgc: {extends: drawn_plcp, title: LGC, params: {learner: {extends: lgc_conference}}}
  drawn_gfhf: {extends: drawn_plcp, title: GFHF, params: {learner: {extends: gfhf_conference}}}
  drawn_narrow:
    {extends: drawn_plcp, title: GFHF (narrower), params: {learner: {extends: gfhf_conference, params: {bandwidth: 6}}}}

selection:
  methods: [kmedoids, rrqr, smrs_thinned, smrs]
  classifiers: [nn, ns, src, linear_svm]
  control: smrs_thinned
  datasets:
    # Elhamifar, Sapiro and Vidal 2012
    - dataset: usps
      features: [raw_pixels]
      split: {per_class: 600, max_test: 1000, repeats: 3, allow_leaks: true}
      budgets: [25]
      classifiers: [nn, ns, src]
    - dataset: yaleb
      features: [raw_pixels, pixels]
      split: {per_class: 51, repeats: 5, allow_leaks: true}
      budgets: [7]
    # Wright et al. 2009
    - dataset: yaleb
      name: yaleb_half
      features: [pixels_30, pixels_56, pixels_120, pixels_504]
      split: &half {share: 0.5, repeats: 5, allow_leaks: true}
      budgets: [7]
      methods: [all_data]
      classifiers: [nn, ns_9, src, linear_svm]
    - dataset: yaleb
      name: yaleb_averaged
      features: [averaged_30, averaged_56, averaged_120, averaged_504]
      split: *half
      budgets: [7]
      methods: [all_data]
      classifiers: [nn]

# Huang, Wang, Liu and Lang 2013: 50, 100 and 200 labels in all, or one of each class.
propagation:
  methods: []
  judged: []
  online: []
  selectors: [drawn_plcp, drawn_lgc, drawn_gfhf, drawn_narrow]
  control: drawn_plcp
  datasets:
    - dataset: mnist
      features: [raw_pixels]
      split: &pool {standard: true, max_train: 10000, max_test: 100, repeats: 10, allow_leaks: true}
      budgets: [5, 10, 20]
    - dataset: mnist
      name: mnist_by_class
      features: [raw_pixels]
      split: *pool
      budgets: [1, 5]
      methods: [plcp_conference, labelled_nn]
      selectors: []
