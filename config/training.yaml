# Which few real images train a network best. It needs the `torch` extra, and takes about an hour
# on two cores. It downloads its data, or finds it in HANDFUL_DATA_MIRROR.

time_limit: 3600
studies: [training, propagation]

methods:
  convnet: {extends: convnet, params: {mean: 0.2861, std: 0.3530}} # Fashion-MNIST's
  # The recipe's 1,000 epochs would make the sweep seven times as long.
  brief_convnet:
    {extends: small_convnet, params: {max_steps: 300, batch_size: 128}, title: Small ConvNet (300 steps)}
  # These name their model, so both networks are trained on their picks.
  for_standard: {extends: tailored, params: {model: {extends: convnet}}, title: Tailored for ConvNet}
  for_small: {extends: tailored, params: {model: small_convnet}, title: Tailored for Small ConvNet}
  ccs_network: {extends: ccs_network, params: {kept_share: 0.9}} # Best on held-out images.
  screened_labels:
    {extends: kmedoids_labels, params: {selector: {extends: margin}}, title: Screened k-medoids (annotate)}

training:
  methods: [tailored, kmedoids, typiclust, maxherding, herding_network, kcenter_network,
            moderate_network, ccs_network, el2n_network]
  classifiers: [brief_convnet]
  control: tailored
  datasets:
    # The published protocols, whose test sets are whole.
    - dataset: fashion_mnist
      name: condensation
      title: Fashion-MNIST, all
      features: &raw [network_pixels]
      split: {standard: true, allow_leaks: true, repeats: 3}
      budgets: [10]
      methods: [for_standard, for_small]
      classifiers: [convnet, brief_convnet]
    - dataset: mnist
      name: bilevel
      title: MNIST, first 2,500
      features: *raw
      split: {standard: true, first: 2500, allow_leaks: true, repeats: 5}
      budgets: [5]
      methods: [tailored]
      classifiers: [small_convnet]

    - {dataset: fashion_mnist, <<: &sweep {features: *raw, budgets: [1, 10, 50],
       split: {standard: true, max_train: 10000, repeats: 3}}}
    - {dataset: mnist, <<: *sweep}

# Which samples to label, before any label is known.
propagation:
  methods: []
  judged: []
  online: []
  selectors: [screened_labels, kmedoids_labels, typiclust_labels, maxherding_labels]
  control: screened_labels
  datasets:
    - {dataset: mnist, <<: &pool {budgets: [1, 3, 10],
       split: {share: 0.7, max_train: 1500, max_test: 500, repeats: 3}}}
    - {dataset: fashion_mnist, <<: *pool}
    - {dataset: usps, <<: *pool}
    - {dataset: coil20, <<: *pool}
    - {dataset: letter, <<: *pool}
    - {dataset: satimage, <<: *pool}
    - {dataset: segment, <<: *pool}
    - {dataset: pendigits, <<: *pool}
