package dev.parallax.core.dns;

/** A name and a type to look up. */
public record Question(Name name, RecordType type) implements Comparable<Question> {
    /** The same type, asked of another name. */
    public Question about(Name other) {
        return new Question(other, type);
    }

    @Override
    public int compareTo(Question other) {
        int byName = name.compareTo(other.name);
        return byName != 0 ? byName : type.compareTo(other.type);
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
