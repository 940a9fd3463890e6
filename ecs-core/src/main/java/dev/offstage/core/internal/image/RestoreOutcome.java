package dev.offstage.core.internal.image;

/** What the listeners of a restore are told. Each array of entities is in ascending order. */
@SuppressWarnings("ArrayRecordComponent")
public record RestoreOutcome(int[] created, int[] deleted, int[] changed, boolean simulation, boolean rebuild) {}
