package dev.offstage.benchmarks.scene;

/** The generated factory, written another way than Kinematic is. It makes the same of each resource on every tick. */
public interface Baseline {
    void run(int ticks);

    long produced(String resource);
}
