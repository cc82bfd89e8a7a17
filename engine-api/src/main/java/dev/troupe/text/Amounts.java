package dev.troupe.text;

import java.util.Locale;

/** Writes numbers to the two or three digits that a reader takes in. */
public final class Amounts {
    private Amounts() {}

    public static String rows(double count) {
        return count(count) + (Math.round(count) == 1 ? " row" : " rows");
    }

    public static String count(double count) {
        return scaled(count, 1000, "", "K", "M", "B", "T");
    }

    public static String bytes(long bytes) {
        return scaled((double) bytes, 1024, " B", " KiB", " MiB", " GiB", " TiB");
    }

    public static String time(double nanos) {
        return scaled(nanos, 1000, " ns", " us", " ms", " s");
    }

    public static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }

    private static String scaled(double amount, int base, String... units) {
        double value = amount;
        int unit = 0;
        for (; value >= 999.5 && unit < units.length - 1; unit++) {
            value /= base;
        }
        String format = unit > 0 && value < 9.95 ? "%.1f" : value < 1e6 ? "%.0f" : "%.0e";
        return String.format(Locale.ROOT, format, value) + units[unit];
    }
}
