package dev.troupe.columnar.function;

/** The sections of the function reference. */
public enum Family {
    OPERATOR("Operators"),
    CONDITIONAL("Conditionals"),
    MATH("Mathematics"),
    BIT("Bits"),
    STRING("Strings"),
    SEARCH("Search and regular expressions"),
    DATETIME("Dates, times and intervals"),
    CONVERSION("Conversion and formatting"),
    HASH("Hashes and encodings"),
    JSON("JSON and CSV"),
    URL("URLs"),
    COLLECTION("Arrays, maps and structs"),
    GENERATOR("Generators"),
    AGGREGATE("Aggregates"),
    WINDOW("Window functions"),
    MISCELLANEOUS("Miscellaneous");

    private final String title;

    Family(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
