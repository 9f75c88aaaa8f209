package io.mrspec.launcher.runtime.task;

import io.mrspec.core.input.ObjectEmitter;
import io.mrspec.core.row.BadRowException;
import io.mrspec.launcher.job.PartKeys;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.chain.Chain;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Runs a spec's chain by calls. Hadoop gives each link a thread, and hands each record over alone,
 * which takes far longer than most mappers do.
 */
final class InlineChain extends Chain {
  private record Link(Class<?> type, Configuration conf) {
    @SuppressWarnings("unchecked") // the plan has checked the links' types
    Mapper<Object, Object, Object, Object> mapper() {
      return (Mapper<Object, Object, Object, Object>) ReflectionUtils.newInstance(type, conf);
    }
  }

  /** Runs the first link, whose records go to {@code out}. */
  private interface Head {
    void run(ObjectEmitter.Target<Object, Object> out) throws IOException, InterruptedException;
  }

  private final List<Link> links = new ArrayList<>();

  private InlineChain(boolean isMap, Configuration conf) {
    super(isMap);
    String prefix = getPrefix(isMap);
    if (!isMap) {
      add(conf, prefix + CHAIN_REDUCER_CLASS, prefix + CHAIN_REDUCER_CONFIG);
    }
    for (int index = 0; index < getIndex(conf, prefix); index++) {
      add(conf, prefix + CHAIN_MAPPER_CLASS + index, prefix + CHAIN_MAPPER_CONFIG + index);
    }
  }

  /** The part itself, unless it is a chain whose later links leave their loops to Hadoop. */
  static Object insteadOf(Object part, Configuration conf) {
    if (!conf.getBoolean(PartKeys.INLINE_CHAINS, false)
        || (part.getClass() != ChainMapper.class && part.getClass() != ChainReducer.class)) {
      return part;
    }
    InlineChain chain = new InlineChain(part instanceof Mapper, conf);
    if (chain.links.isEmpty()
        || chain.links.stream().skip(1).anyMatch(link -> MapLoop.hasOwnRun(link.type()))) {
      return part;
    }
    return part instanceof Mapper ? chain.new AsMapper() : chain.new AsReducer();
  }

  private void add(Configuration conf, String classKey, String confKey) {
    links.add(new Link(conf.getClass(classKey, null), getChainElementConf(conf, confKey)));
  }

  /** A link is set up before any that writes to it, and cleaned up after. */
  private void run(TaskInputOutputContext<Object, Object, Object, Object> task, Head head)
      throws IOException, InterruptedException {
    Deque<MapLoop> open = new ArrayDeque<>();
    // The link before may catch what a link throws. As in Hadoop, the task fails all the same.
    AtomicReference<Throwable> failure = new AtomicReference<>();
    ObjectEmitter.Target<Object, Object> out = task::write;
    for (int index = links.size() - 1; index > 0; index--) {
      Link link = links.get(index);
      LinkContext context = new LinkContext(task, link.conf(), out, false);
      MapLoop loop = new MapLoop(link.mapper(), context);
      loop.setup();
      open.push(loop);
      out =
          (key, value) -> {
            try {
              context.hand(key, value, loop);
            } catch (Throwable thrown) {
              if (!(thrown instanceof BadRowException)) {
                failure.compareAndSet(null, thrown);
              }
              throw thrown;
            }
          };
    }
    head.run(out);
    open.forEach(MapLoop::cleanup);
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw ExceptionUtils.asRuntimeException(thrown);
    }
  }

  private final class AsMapper extends Mapper<Object, Object, Object, Object> {
    @Override
    public void run(Mapper<Object, Object, Object, Object>.Context task)
        throws IOException, InterruptedException {
      Link first = links.get(0);
      InlineChain.this.run(
          task,
          out -> new MapLoop(first.mapper(), new LinkContext(task, first.conf(), out, true)).run());
    }
  }

  private final class AsReducer extends Reducer<Object, Object, Object, Object> {
    @Override
    @SuppressWarnings("unchecked") // the plan has checked the reducer's types
    public void run(Reducer<Object, Object, Object, Object>.Context task)
        throws IOException, InterruptedException {
      Link first = links.get(0);
      var reducer =
          (Reducer<Object, Object, Object, Object>)
              ReflectionUtils.newInstance(first.type(), first.conf());
      InlineChain.this.run(
          task,
          out ->
              reducer.run(
                  new WrappedReducer<Object, Object, Object, Object>().new Context(task) {
                    @Override
                    public Configuration getConfiguration() {
                      return first.conf();
                    }

                    @Override
                    public void write(Object key, Object value)
                        throws IOException, InterruptedException {
                      out.write(key, value);
                    }
                  }));
    }
  }
}
