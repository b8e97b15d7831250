# Measures one plan on several runners, and joins the shards. It is for a copy of this repository.
name: shards
on: workflow_dispatch
permissions:
  contents: read
env:
  # The runners may differ in size, so the plan names its thread counts.
  PLAN: --profile full --threads 1,2 --budget 30m
jobs:
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
      - name: Measure
        run: |
          xargs ./jbang run.java --shard "$SHARD/$SHARDS" --out "results/shards/shard-$SHARD" <<<"$PLAN"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          overwrite: true
          path: |
            results/shards/shard-${{ matrix.shard }}/meta.json
            results/shards/shard-${{ matrix.shard }}/raw.jsonl
  report:
    needs: measure
    # If a shard failed, the report names it.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: results/shards
      # To gate a plan that has variants, add --fail-on-regression here and to the plan.
      - name: Join the shards
        run: |
          ./jbang report.java results/shards
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: head --bytes=1000000 results/shards/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          overwrite: true
          path: results/shards
