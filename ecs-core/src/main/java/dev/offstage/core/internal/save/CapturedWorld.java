package dev.offstage.core.internal.save;

import static java.util.stream.Collectors.joining;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.save.format.Manifest;
import dev.offstage.core.internal.save.format.SavedCommands;
import dev.offstage.core.internal.save.format.WorldWriter;
import dev.offstage.core.internal.save.names.Namer;
import dev.offstage.core.internal.save.names.Surveyor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A frozen image, with all that it takes to write it as the body of a save, on any thread and at any later time. */
public final class CapturedWorld {
    final StateEngine engine;
    final FrozenImage image;
    private final int first;
    private final IdBlock.Queue queue;
    private final Supplier<Namer> namer;
    private final Manifest manifest;

    /** A replay's states have none, because its input has them once their ticks come. */
    final List<InputLog.Waiting> waiting;

    private SavedCommands commands = SavedCommands.NONE;
    /** Why those could not be encoded. Its own world can take them back all the same. */
    private Map<String, String> commandProblems = Map.of();

    /** The world has to be as the image is. */
    CapturedWorld(Kernel kernel, SaveOptions options, FrozenImage image) {
        this.image = image;
        engine = kernel.engine();
        IdBlock block = kernel.entities().allocator().main();
        first = block.first();
        queue = block.queue().copy();
        namer = Surveyor.of(kernel, options.allowed(), options.savesTransient()).survey(image);
        manifest = options.manifestOf(kernel, image);
        waiting = options.savesTransient() ? List.of() : kernel.input().waiting();
        try {
            commands = waiting.isEmpty() ? commands : new CommandCodec(kernel, options).encodeWaiting(waiting);
        } catch (OffstageException e) {
            commandProblems = Map.of(
                    "A waiting command",
                    "cannot be saved, so make it a record of plain values. "
                            + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    public static CapturedWorld of(Kernel kernel, SaveOptions options) {
        return new CapturedWorld(kernel, options, kernel.engine().freeze());
    }

    /** Whether this is the world that it was taken from. */
    public boolean isOf(Kernel kernel) {
        return engine.equals(kernel.engine());
    }

    public long bytes() {
        return image.bytes();
    }

    /** Refuses, all at once, the fields that cannot be written. */
    public byte[] body() {
        Map<String, String> problems = new TreeMap<>();
        byte[] body = body(problems);
        if (!problems.isEmpty()) {
            throw new OffstageException(problems.entrySet().stream()
                    .map(problem -> problem.getKey() + " " + problem.getValue() + ".")
                    .collect(joining(" ")));
        }
        return body;
    }

    /** By path, what the last body was written without although the game may depend on it. */
    synchronized Map<String, String> losses() {
        return namer.get().omissions().losses();
    }

    /** Synchronized, because the namer's catalog learns as it goes. */
    synchronized byte[] body(Map<String, String> problems) {
        while (true) {
            Namer names = namer.get();
            Map<String, String> found = new TreeMap<>();
            byte[] body = new WorldWriter(image, first, queue, names, found).write(manifest, commands);
            if (!names.omissions().pollGrown()) {
                found.forEach(problems::putIfAbsent);
                problems.putAll(commandProblems);
                return body;
            }
        }
    }
}
