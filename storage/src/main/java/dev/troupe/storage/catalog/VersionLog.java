package dev.troupe.storage.catalog;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileIdentity;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a catalog: numbered files, each whole from the moment that it has its name. Whoever creates the next
 * number has committed. Old versions are removed from the lowest up, so those that exist have no gap. Safe for threads
 * and for processes.
 */
final class VersionLog {
    private static final Pattern NAME = Pattern.compile("v(\\d{1,18})\\.json");

    /** Were a version removed soon after it was made, a slow writer could make it again and believe that it had won. */
    private static final int FEWEST_KEPT = 100;

    private record Known(Version version, @Nullable FileIdentity file) {}

    private final Warehouse warehouse;
    private final Duration retention;
    private volatile Known known = new Known(Version.EMPTY, null);

    /** How far this process has cleaned, which its next commit tells the others. */
    private volatile long cleaned;

    VersionLog(Warehouse warehouse, Duration retention) {
        this.warehouse = warehouse;
        this.retention = retention;
    }

    Version latest() {
        Known last = known;
        long number = last.version().number();
        while (number > 0 && warehouse.find(file(number + 1)).isPresent()) {
            number++;
        }
        // Asked second: while the known version is still there, none above it has been removed.
        boolean isLinked =
                number > 0 && warehouse.find(file(last.version().number())).equals(Optional.ofNullable(last.file()));
        if (isLinked && number == last.version().number()) {
            return last.version();
        }
        if (!isLinked) {
            // This process is new or has fallen behind, or the warehouse was removed or restored from a copy.
            cleaned = 0;
            number = highestListed();
        }
        if (number == 0) {
            return Version.EMPTY;
        }
        return remember(read(number));
    }

    /** Commits the version after {@code base}; false if another writer has. */
    boolean tryAppend(
            Version base, SortedSet<String> schemas, SortedMap<TableName, Entry> entries, List<String> superseded) {
        Version next = new Version(base.number() + 1, schemas, entries, superseded, cleanedUpTo(base));
        byte[] text = VersionJson.write(next);
        try {
            if (!warehouse.create(file(next.number()), text)) {
                return false;
            }
            if (base.number() == 0
                    ? highestListed() <= FEWEST_KEPT
                    : warehouse.find(file(base.number())).isPresent()) {
                remember(next);
                return true;
            }
            warehouse.delete(file(next.number()));
        } catch (TroupeException e) {
            throw uncertain(e.problem(), e);
        }
        throw uncertain("Over " + FEWEST_KEPT + " other commits overtook this one.", null);
    }

    /** Removes what was superseded longer ago than the retention, and then the versions that say so. */
    synchronized void clean() {
        Version head = latest();
        long due =
                TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis() + 1) - TimeUnit.NANOSECONDS.convert(retention);
        for (long number = cleanedUpTo(head) + 1; number <= head.number(); number++) {
            Optional<FileIdentity> file = warehouse.find(file(number));
            if (file.isPresent()) {
                if (file.get().modifiedNanos() > due) {
                    break;
                }
                read(number).superseded().forEach(warehouse::delete);
            }
            cleaned = number;
        }
        long last = Math.min(cleanedUpTo(head), head.number() - FEWEST_KEPT);
        long first = last + 1;
        while (first > 1 && warehouse.find(file(first - 1)).isPresent()) {
            first--;
        }
        LongStream.rangeClosed(first, last).forEach(number -> warehouse.delete(file(number)));
    }

    /** What the versions up to {@code head} have superseded, and a query may still be reading. */
    List<String> retained(Version head) {
        return LongStream.rangeClosed(cleanedUpTo(head) + 1, head.number())
                .filter(number -> warehouse.find(file(number)).isPresent())
                .boxed()
                .flatMap(number -> read(number).superseded().stream())
                .toList();
    }

    private Version remember(Version version) {
        warehouse.find(file(version.number())).ifPresent(file -> known = new Known(version, file));
        return version;
    }

    private long cleanedUpTo(Version head) {
        return Math.min(head.number(), Math.max(cleaned, head.cleaned()));
    }

    private long highestListed() {
        return warehouse.filesUnder(Warehouse.VERSIONS).stream()
                .map(file -> NAME.matcher(Locations.name(file.path())))
                .filter(Matcher::matches)
                .mapToLong(name -> Long.parseLong(name.group(1)))
                .max()
                .orElse(0);
    }

    private Version read(long number) {
        return Json.read(
                warehouse.read(file(number)), warehouse.absolute(file(number)), json -> VersionJson.read(number, json));
    }

    private static TroupeException uncertain(String reason, @Nullable Throwable cause) {
        return new TroupeException(
                ErrorCode.COMMIT_UNCERTAIN,
                reason + " The statement took effect wholly or not at all: look before you repeat it.",
                Origin.UNKNOWN,
                cause);
    }

    private static String file(long number) {
        return Warehouse.VERSIONS + "/v" + number + ".json";
    }
}
