# This project's own manifest: TIRA does not read it. The image and tira-* targets of make do.
image: pan-verifier:latest

# TIRA runs a command through `sh -c`, and allows no double quotes in it.
commands:
  frozen: /app/entrypoint.sh -i $inputDataset -o $outputDir
  adapted: /app/entrypoint.sh -i $inputDataset -o $outputDir --adapt
  moreau15: /app/entrypoint.sh -i $inputDataset -o $outputDir --system moreau15
  frery14: /app/entrypoint.sh -i $inputDataset -o $outputDir --system frery14
  # For attribution where every text is by a candidate, as in PAN 2018. `frozen` has to guess.
  closed-set: /app/entrypoint.sh -i $inputDataset -o $outputDir --outsider 0

# TIRA's smallest machine.
resources:
  cores: 1
  memory_gb: 10

# The files that a run leaves under $outputDir, by the kind of input.
output:
  folders: answers.txt
  pairs: answers.jsonl
  attribution: answers-*.json
  clustering: clustering.json
