package dev.offstage.core.internal.save.names;

import dev.offstage.core.internal.types.Refusal;
import java.util.IdentityHashMap;

/**
 * What only the live world could say about the objects in one capture, each by its identity. A {@link SurveyWalk} fills it
 * in on the world's thread, and from then on it is only read.
 */
final class SurveyResults {
    /** The keys that the game's functions gave for shared objects. */
    final IdentityHashMap<Object, String> askedKeys = new IdentityHashMap<>();

    /** The keys of shared objects that are known only by the field that holds them. */
    final IdentityHashMap<Object, String> fieldKeys = new IdentityHashMap<>();

    /** The declaring class, a hash sign, the field, and for an element its index in brackets. */
    final IdentityHashMap<Object, String> constants = new IdentityHashMap<>();

    final IdentityHashMap<Object, Namer.Lambda> lambdas = new IdentityHashMap<>();

    /** The keys of the objects that a load is to write into their like in its own world. */
    final IdentityHashMap<Object, String> initial = new IdentityHashMap<>();

    /** What to write for an entity's component: a reference to it, or a frozen copy if no table of the save has it. */
    final IdentityHashMap<Object, Object> components = new IdentityHashMap<>();

    /** The bits of the objects that have settings, which their frozen copies lack. */
    final IdentityHashMap<Object, long[]> settings = new IdentityHashMap<>();

    /** Why some of those could not be taken apart. */
    final IdentityHashMap<Object, Refusal> refusals = new IdentityHashMap<>();
}
