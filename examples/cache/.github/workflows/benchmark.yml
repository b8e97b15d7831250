name: benchmark
on: pull_request
permissions:
  contents: read
jobs:
  benchmark:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This is the merge commit. Its first parent is the base branch that it was merged into, so
      # the two differ by the pull request alone.
      - uses: actions/checkout@v7
        with:
          path: pr
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          path: handoff
          # Put in where your Handoff is. A pull request from a fork gets no repository variables.
          repository: OWNER/REPOSITORY
          ref: COMMIT
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
      # From JDK 23, javac runs JMH's annotation processor only if it is told to.
      - name: Compare
        env:
          JDK_JAVAC_OPTIONS: -proc:full
        run: |
          cd pr
          ../handoff/jbang ../handoff/run.java --jmh . --git-ref base=HEAD^1 --classpath target/benchmarks.jar \
            --build 'mvn --batch-mode --quiet -DskipTests -Dmaven.compiler.fork=true package' \
            --budget 10m --fail-on-regression 5 --export comment --out ../results
      - name: Show the verdict
        if: ${{ !cancelled() }}
        run: cat results/comment.md >>"$GITHUB_STEP_SUMMARY"
