# CIFAR-10 on DC-BENCH's protocol: the standard network for 1,000 epochs with DSA's augmentation,
# and for 300 without. It needs the `torch` extra, a 160 MB download, and a GPU.

time_limit: 14400
studies: [training]

methods:
  convnet:
    extends: convnet
    params: {mean: [[0.4914, 0.4822, 0.4465]], std: [[0.2023, 0.1994, 0.2010]]}
  augmented_convnet:
    {extends: convnet, params: {augment: true, n_epochs: 1000}, title: ConvNet with augmentation}
  for_standard: {extends: tailored, params: {model: convnet}, title: Tailored}

training:
  methods: [for_standard, kmedoids, herding_network, kcenter_network, moderate_network, ccs_network]
  classifiers: [augmented_convnet, convnet]
  control: for_standard
  datasets:
    - dataset: cifar10
      features: [network_pixels]
      split: {standard: true, allow_leaks: true, repeats: 5}
      budgets: [1, 10, 50]
