package dev.offstage.benchmarks.scene;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The heap as the JVM counts it. */
public final class Heap {
    private Heap() {}

    /** Clears away what building a scene left behind, and says how many bytes are live. */
    public static long collect() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** Bytes that this thread allocates while it runs the action. */
    public static long allocatedBy(Runnable action) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        action.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
