package io.mrspec.launcher.runtime.engine;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/** Measures nothing. Local tasks share a process, and Hadoop's own version forks to look at it. */
public final class NoProcessTree extends ResourceCalculatorProcessTree {
  public NoProcessTree(String root) {
    super(root);
  }

  @Override
  public void updateProcessTree() {}

  @Override
  public String getProcessTreeDump() {
    return "";
  }

  @Override
  public boolean checkPidPgrpidForMatch() {
    return false;
  }
}
