package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileIdentity;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the data files that paths and globs stand for, by Spark's rules: a directory means the files directly in it
 * and in its {@code key=value} directories, or with {@code recursiveFileLookup} all below it; empty files and names that
 * start with {@code _} or {@code .} do not count.
 */
public final class FileListing {
    /** A directory that some other program never stops changing must still be readable. */
    private static final int MOST_LISTINGS = 16;

    /** A file, with the names of the {@code key=value} directories that lead to it. */
    public record Found(FileIdentity file, List<String> partition) {}

    private final FileStore store;
    private final boolean recursive;
    private final Predicate<String> wanted;
    private final @Nullable String basePath;

    public FileListing(FileStore store, FormatOptions options) {
        this.store = store;
        recursive = options.flag(FormatOptions.RECURSIVE);
        wanted = matcher(options.text(FormatOptions.NAME_FILTER, "*"));
        basePath = options.has(FormatOptions.BASE_PATH)
                ? Locations.parse(options.text(FormatOptions.BASE_PATH, ""))
                : null;
    }

    /** The files in the order of {@code paths}, and then of their names. */
    public List<Found> list(List<String> paths) {
        return list(paths, List.of());
    }

    /** The same, given what an earlier call has returned. If that still holds, one look is enough. */
    public List<Found> list(List<String> paths, List<Found> before) {
        return paths.stream()
                .flatMap(path -> listSettled(Locations.parse(path), before).stream())
                .toList();
    }

    /** One of the files in a directory or its partitions, found without listing them all. */
    public Optional<Found> any(String directory) {
        return any(directory, new Match(directory, null, Markers.NONE));
    }

    private Optional<Found> any(String root, Match match) {
        if (match.file() != null) {
            return found(match.file(), root).findFirst();
        }
        return children(match.path(), match.markers())
                .filter(child -> child.file() != null || PartitionPaths.isPartition(Locations.name(child.path())))
                .map(child -> any(root, child))
                .filter(Optional::isPresent)
                .findFirst()
                .flatMap(file -> file);
    }

    /** Listing is not atomic: it can catch a write's files and miss their marker. The next listing then differs. */
    private List<Found> listSettled(String pattern, List<Found> before) {
        Optional<FileIdentity> single = store.find(pattern);
        if (single.isPresent()) {
            return found(single.get(), pattern).toList();
        }
        List<Found> files = listOnce(pattern);
        if (!before.isEmpty() && files.equals(before)) {
            return before;
        }
        for (int attempt = 1; attempt < MOST_LISTINGS; attempt++) {
            List<Found> earlier = files;
            files = listOnce(pattern);
            if (files.equals(earlier)) {
                break;
            }
        }
        return files;
    }

    private List<Found> listOnce(String pattern) {
        List<Match> matches = expand(pattern);
        if (matches.isEmpty()) {
            throw new TroupeException(ErrorCode.PATH_NOT_FOUND, "The path does not exist: " + pattern + ".");
        }
        return matches.stream()
                .flatMap(match -> match.file() != null
                        ? found(match.file(), match.path())
                        : filesBelow(match.path(), match.markers()).stream().flatMap(file -> found(file, match.path())))
                .toList();
    }

    /** A file, or with none a directory, and the markers seen above it. */
    private record Match(String path, @Nullable FileIdentity file, Markers markers) {}

    /** What exists of a glob. A name that exists as it is written is no pattern. */
    private List<Match> expand(String pattern) {
        Optional<Match> literal = find(pattern, Markers.NONE);
        String parent = Locations.parent(pattern);
        if (literal.isPresent() || parent == null || !isGlob(pattern)) {
            return literal.stream().toList();
        }
        String name = Locations.name(pattern);
        List<Match> matches = new ArrayList<>();
        for (Match directory : expand(parent)) {
            if (isGlob(name)) {
                Predicate<String> matcher = matcher(name);
                children(directory.path(), directory.markers())
                        .filter(child -> matcher.test(Locations.name(child.path())))
                        .forEach(matches::add);
            } else {
                find(Locations.child(directory.path(), name), directory.markers())
                        .ifPresent(matches::add);
            }
        }
        return matches;
    }

    private Optional<Match> find(String path, Markers markers) {
        return store.isDirectory(path)
                ? Optional.of(new Match(path, null, markers))
                : store.find(path).map(file -> new Match(path, file, markers));
    }

    private Stream<Match> children(String directory, Markers above) {
        FileStore.Listing listing = store.list(directory);
        Markers markers = above.and(store, directory, listing.files());
        return Stream.concat(
                        listing.files().stream()
                                .filter(file -> !markers.hide(file.path()))
                                .map(file -> new Match(file.path(), file, markers)),
                        listing.directories().stream().map(path -> new Match(path, null, markers)))
                .filter(child -> !isHidden(Locations.name(child.path())))
                .sorted(Comparator.comparing(Match::path));
    }

    private List<FileIdentity> filesBelow(String directory, Markers markers) {
        List<Match> children = children(directory, markers).toList();
        boolean nested = children.stream().anyMatch(child -> child.file() == null);
        return (nested ? children.parallelStream() : children.stream())
                .flatMap(child -> child.file() != null
                        ? Stream.of(child.file())
                        : filesBelow(child.path(), child.markers()).stream())
                .toList();
    }

    /** The file if it counts, having been found at or below {@code root}. */
    private Stream<Found> found(FileIdentity file, String root) {
        if (file.length() == 0 || !wanted.test(Locations.name(file.path()))) {
            return Stream.empty();
        }
        if (recursive) {
            return Stream.of(new Found(file, List.of()));
        }
        List<String> between = directories(root, file);
        if (!between.stream().allMatch(PartitionPaths::isPartition)) {
            if (between.stream().noneMatch(PartitionPaths::isPartition)) {
                return Stream.empty();
            }
            throw new TroupeException(
                    ErrorCode.UNABLE_TO_INFER_SCHEMA,
                    "The way from %s to %s mixes partition directories with others. Read the directory that holds the partitions, or all files without their columns by the option %s."
                            .formatted(root, file.path(), FormatOptions.RECURSIVE));
        }
        if (basePath == null) {
            return Stream.of(new Found(file, between));
        }
        if (!Locations.contains(basePath, root)) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "%s does not lie below the basePath %s.".formatted(root, basePath));
        }
        return Stream.of(new Found(
                file,
                directories(basePath, file).stream()
                        .filter(PartitionPaths::isPartition)
                        .toList()));
    }

    private static List<String> directories(String root, FileIdentity file) {
        List<String> names = List.of(Locations.relative(root, file.path()).split("/", -1));
        return names.subList(0, names.size() - 1);
    }

    public static boolean isGlob(String text) {
        return text.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_");
    }

    private static Predicate<String> matcher(String glob) {
        if (glob.equals("*")) {
            return _ -> true;
        }
        try {
            // Hadoop negates a class with ^, and the JDK with !.
            PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("[^", "[!"));
            return name -> matcher.matches(Path.of(name));
        } catch (PatternSyntaxException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "'%s' is not a valid glob: %s.".formatted(glob, e.getDescription()),
                    Origin.UNKNOWN,
                    e);
        }
    }
}
