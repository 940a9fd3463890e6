package dev.offstage.benchmarks.scene;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** The heap as the JVM counts it. */
public final class Heap {
    private Heap() {}

    /** Clears away what building a scene left behind. */
    public static void collect() {
        System.gc();
    }

    /** The bytes of all living objects. The heap in use is no measure of those: G1 leaves gaps in it, even after a full collection. */
    public static long liveBytes() {
        try {
            String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
            String total = histogram.strip();
            return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1));
        } catch (JMException e) {
            throw new IllegalStateException("This JVM gives no class histogram. Run the report on HotSpot.", e);
        }
    }

    /** Bytes that this thread allocates while it runs the action. */
    public static long allocatedBy(Runnable action) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        action.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
