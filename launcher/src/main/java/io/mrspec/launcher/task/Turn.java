package io.mrspec.launcher.task;

import io.mrspec.launcher.engine.Contexts;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * One piece of a task that maps many small files in turn. It is a task of its own in all that the
 * user's classes can see: a class loader, a configuration and a number. Only a committed side
 * output can't be had, so a mapper that asks for its attempt has the job submitted again, plainly.
 */
final class Turn implements AutoCloseable {
  private final JobConf conf;
  private final TaskSplit split;
  private final MapContext<Object, Object, Object, Object> context;
  private final ClassLoader loaderBefore = Thread.currentThread().getContextClassLoader();

  Turn(MapContext<?, ?, ?, ?> task, TaskSplit all, int index) {
    int number = all.firstTurn().orElseThrow() + index;
    conf = new JobConf(task.getConfiguration());
    split =
        new TaskSplit(all.source(), List.of(all.pieces().get(index)), 0, conf).inTurnsFrom(number);
    context = Contexts.map(conf, task);
    TaskAttemptID real = task.getTaskAttemptID();
    TaskID id = new TaskID(real.getJobID(), TaskType.MAP, number);
    conf.setInt(MRJobConfig.TASK_PARTITION, number);
    conf.set(MRJobConfig.TASK_ID, id.toString());
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, new TaskAttemptID(id, real.getId()).toString());
    UserClassLoader.install(conf);
    MapRun.enter(conf, split);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
  }

  MapContext<Object, Object, Object, Object> context() {
    return context;
  }

  TaskSplit split() {
    return split;
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(loaderBefore);
    UserClassLoader.release(conf);
  }
}
