# snakemake --cores 2 --configfile examples/densest.yaml

studies: [selection]

methods:
  densest: {import: "examples/densest.py:Densest", title: Densest}

selection:
  methods: [densest, kmedoids]
  classifiers: [nn]
  control: densest
