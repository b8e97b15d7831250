package lib.report.model;

import java.util.Map;

/** A case at one size and parameters. Only cells of the same key are ever compared. */
public record CaseKey(String workload, long size, Map<String, String> params) {}
