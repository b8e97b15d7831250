<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Data flows one way: workloads, runner, result files, statistics, report. -->
<import-control pkg="lib" strategyOnMismatch="allowed">
  <disallow pkg="lib"/>
  <subpackage name="harness" strategyOnMismatch="disallowed">
    <allow pkg="java"/>
    <allow pkg="jdk.jfr"/>
    <allow pkg="lib.harness"/>
    <allow pkg="com.sun.management"/>
    <allow pkg="org.HdrHistogram"/>
  </subpackage>
  <subpackage name="tuned">
    <allow pkg="lib.tuned"/>
  </subpackage>
  <subpackage name="stats">
    <disallow pkg="java.io"/>
    <disallow pkg="java.nio"/>
    <allow class="lib.results.(Better|Cell|Figure|Gap|Reading|Run|Score|Status|TaskMemory)" regex="true"/>
    <allow class="lib.jmh.driver.ScoreUnit"/>
  </subpackage>
  <subpackage name="jmh">
        <allow pkg="lib.(cli|family|jmh|results|runner)" regex="true"/>
    <allow class="lib.harness.OwnStretches"/>
    <subpackage name="driver">
      <allow pkg="lib.harness"/>
      <disallow pkg="lib"/>
    </subpackage>
  </subpackage>
  <subpackage name="results">
    <allow class="lib.jmh.driver.ScoreUnit"/>
    <allow pkg="lib.results"/>
  </subpackage>
  <subpackage name="cli">
    <allow pkg="lib.results"/>
  </subpackage>
  <subpackage name="family">
        <allow class="lib.harness.(Durations|OwnStretches)" regex="true"/>
    <allow pkg="lib.results"/>
  </subpackage>
  <subpackage name="runner">
    <allow pkg="lib.runner"/>
    <allow pkg="lib.cli"/>
    <allow pkg="lib.family"/>
    <allow pkg="lib.results"/>
    <allow pkg="lib.stats"/>
    <allow class="lib.harness.(Counts|Durations|LockWatch|OwnStretches|SplitMix)" regex="true"/>
  </subpackage>
  <subpackage name="flame">
    <allow pkg="lib"/>
  </subpackage>
  <subpackage name="report">
    <allow pkg="lib.report" local-only="true"/>
    <allow class="lib.jmh.driver.ScoreUnit"/>
    <allow class="lib.harness.Durations"/>
    <allow pkg="lib.results"/>
    <allow pkg="lib.stats"/>
    <!-- Each stage sees those before it. -->
    <subpackage name="model"/>
    <subpackage name="compare">
      <allow pkg="lib.report.model"/>
      <allow class="lib.cli.Cli"/>
    </subpackage>
    <subpackage name="sections">
      <allow pkg="lib.report.(model|compare|sections)" regex="true"/>
      <allow class="lib.cli.Shell"/>
    </subpackage>
    <subpackage name="write">
      <allow pkg="lib.report.(model|compare|sections|write)" regex="true"/>
    </subpackage>
  </subpackage>
</import-control>
