/*
 * Added to the jar only. It is here because an automatic module cannot ask for jdk.unsupported, without which no object
 * can be made bare, and a game's module would have to.
 */
open module dev.offstage.core {
    requires transitive artemis.odb;
    requires it.unimi.dsi.fastutil.core;
    requires jdk.unsupported;
    requires org.objenesis;
    requires static java.desktop;
    requires static java.logging;
    requires static org.jspecify;

    exports dev.offstage;
    exports dev.offstage.core;
    exports dev.offstage.core.state;
    exports dev.offstage.core.internal to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.artemis to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.audit to
            dev.offstage.history;
    exports dev.offstage.core.internal.graph to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.ids to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.image to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.input to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.inspect to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.platform to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.save to
            dev.offstage.history;
    exports dev.offstage.core.internal.save.bytes to
            dev.offstage.history;
    exports dev.offstage.core.internal.save.format to
            dev.offstage.history;
    exports dev.offstage.core.internal.save.names to
            dev.offstage.history;
    exports dev.offstage.core.internal.shape to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.shape.jdk to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.table to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.tick to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.trace to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.types to
            dev.offstage.fidelity,
            dev.offstage.history;
    exports dev.offstage.core.internal.world to
            dev.offstage.fidelity,
            dev.offstage.history;
}
