"""The meta stage: combining learners on problems that they have not seen."""
