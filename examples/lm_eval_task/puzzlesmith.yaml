# A task for lm-evaluation-harness, from any dataset in words that `puzzlesmith convert --to dataset` has written.
#
#   pip install ".[lm-eval]"
#   lm_eval --include_path examples/lm_eval_task --tasks puzzlesmith --metadata '{"dataset": "test.jsonl"}' --model dummy
task: puzzlesmith
custom_dataset: !function scoring.load
test_split: test
output_type: generate_until
doc_to_text: question
doc_to_target: answer
generation_kwargs:
  until: [] # a reply may have blank lines
  max_gen_toks: 1024
  do_sample: false
process_results: !function scoring.judged
metric_list:
  - { metric: right, aggregation: mean, higher_is_better: true }
  - { metric: credit, aggregation: mean, higher_is_better: true }
  - { metric: answered, aggregation: mean, higher_is_better: true }
metadata:
  version: 1
