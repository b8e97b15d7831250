name: benchmark
on: pull_request
permissions:
  contents: read
jobs:
  benchmark:
    runs-on: ubuntu-latest
    timeout-minutes: 20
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
      - name: Build both sides
        run: |
          git -C pr worktree add --detach ../base HEAD^1
          for side in base pr; do
            mvn --batch-mode --quiet --file "$side/pom.xml" -DskipTests package
          done
      # The variant is the side that is judged, so the base's build is in --classpath.
      - name: Compare
        run: |
          handoff/jbang handoff/run.java --jmh CacheBench --out results --export comment \
            --classpath base/target/benchmarks.jar --classpath-variant pr=pr/target/benchmarks.jar \
            --budget 10m --fail-on-regression 5
      - name: Show the verdict
        if: ${{ !cancelled() }}
        run: cat results/comment.md >>"$GITHUB_STEP_SUMMARY"
