channels: [conda-forge]
dependencies: [perl]
