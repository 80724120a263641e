package site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Each customer's themes live in /srv/themes/CUSTOMER_ID, and customers upload their own. */
public final class Themes {
    private final Path root;

    public Themes(long customerId) {
        this.root = Path.of("/srv/themes", Long.toString(customerId));
    }

    public String stylesheet() throws IOException {
        return Files.readString(root.resolve("theme.css"));
    }
}
