package dev.offstage.history.save.internal;

/** The first number of each saved value. The numbers are the file format: never change one. */
enum Tag {
    NULL(0),
    BOOLEAN(1),
    BYTE(2),
    SHORT(3),
    CHAR(4),
    INT(5),
    LONG(6),
    FLOAT(7),
    DOUBLE(8),
    STRING(9),
    TEXT(10),
    ENUM(11),
    CLASS(12),
    ENTITY(13),
    SHARED(14),
    OBJECT(15),
    CONTAINER(16),
    AGAIN(17),
    CONSTANT(18),
    COMPONENT(19),
    INITIAL(20);

    private static final Tag[] ALL = values();

    final int code;

    Tag(int code) {
        this.code = code;
    }

    static Tag read(Decoder in) {
        return ALL[in.upTo(ALL.length - 1)];
    }
}
