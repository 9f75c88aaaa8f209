package io.mrspec.launcher.report;

/**
 * The figures of a run as a whole.
 *
 * @param seconds from its start to the end of its last job
 * @param inputRecords those of its input files, each once however many jobs read it
 * @param badRecords those that were set aside, each once likewise
 */
public record RunTotals(double seconds, long inputRecords, long badRecords) {}
