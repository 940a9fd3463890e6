module game {
    requires artemis.odb;
    requires dev.offstage.core;
    requires dev.offstage.fidelity;
    requires dev.offstage.history;
    requires it.unimi.dsi.fastutil.core;
    requires org.joml;

    opens game;
}
