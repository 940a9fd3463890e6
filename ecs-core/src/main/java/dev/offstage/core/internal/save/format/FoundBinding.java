package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.shape.Refills;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A saved value that need not be built, because the game has the object already. */
final class FoundBinding extends Binding {
    FoundBinding(Object found) {
        object = found;
        done = true;
    }

    @Override
    boolean hasNext() {
        return false;
    }

    @Override
    @Nullable
    Object nextSaved() {
        throw new NoSuchElementException();
    }

    @Override
    DeclaredType nextDeclared() {
        throw new NoSuchElementException();
    }

    @Override
    String nextStep() {
        throw new NoSuchElementException();
    }

    @Override
    void take(@Nullable Object value, boolean isIncomplete) {
        throw new NoSuchElementException();
    }

    @Override
    void build(Refills refills) {}
}
