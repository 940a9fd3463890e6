package dev.offstage.core.internal.artemis;

/** Marks a subscription listener that never writes logical state, so that a restore need not check after it. */
public interface QuietListener {}
