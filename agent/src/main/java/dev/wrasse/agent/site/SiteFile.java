package dev.wrasse.agent.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.wrasse.agent.Binding;
import dev.wrasse.agent.Json;
import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import dev.wrasse.drivers.camera.VideoSource;
import dev.wrasse.vision.Inference;
import dev.wrasse.vision.OnnxModel;
import dev.wrasse.vision.Task;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A site file's settings, and the folder that its relative paths start from. */
public record SiteFile(Site site, Path folder) {
  private static final TomlMapper TOML = new TomlMapper();
  private static final List<String> JOBS = List.of("dam", "turbine");

  public static SiteFile read(Path file) {
    InputFiles.requireContent(file, 1);
    try {
      JsonNode given = TOML.readTree(Files.readString(file).replaceFirst("^\uFEFF", ""));
      List<String> jobs = JOBS.stream().filter(given::has).toList();
      ObjectNode defaults = defaults("site");
      for (String job : jobs) {
        defaults.setAll(defaults(job));
      }
      Site site = Binding.bind(defaults, given, Site.class);
      if (jobs.size() != 1) {
        throw new BadInputException("it needs either a [dam] table or a [turbine] table");
      }
      if (site.dam() != null) {
        site.dam().mission().toRequest();
      }
      return new SiteFile(site, requireNonNull(file.toAbsolutePath().getParent()));
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    } catch (JsonProcessingException e) {
      throw new BadInputException(
          file
              + (e.getLocation() == null ? "" : " line " + e.getLocation().getLineNr())
              + " is not valid TOML: "
              + e.getOriginalMessage(),
          e);
    } catch (IOException e) {
      throw new BadInputException(file + " is not UTF-8 text", e);
    }
  }

  public static DamSettings damDefaults() throws IOException {
    return Json.MAPPER.treeToValue(defaults("dam").get("dam"), DamSettings.class);
  }

  private static ObjectNode defaults(String name) throws IOException {
    return (ObjectNode) TOML.readTree(template(name));
  }

  /** The commented defaults of {@code site}, {@code dam} or {@code turbine}. */
  public static String template(String name) throws IOException {
    try (InputStream text = requireNonNull(SiteFile.class.getResourceAsStream(name + ".toml"))) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }

  public Path resolve(String path) {
    return folder.resolve(path).normalize();
  }

  public Path dataDir() {
    return resolve(site.dataDir());
  }

  public VideoSource camera() {
    VideoSource source = VideoSource.parse(site.camera().source());
    return source instanceof VideoSource.Recording
        ? new VideoSource.Recording(resolve(site.camera().source()))
        : source;
  }

  public OnnxModel loadModel() {
    Task task = site.dam() != null ? Task.CRACK : Task.BLADE;
    return new OnnxModel(
        task,
        folder.resolve(task.modelFile(site.model())),
        new Inference(site.provider(), dataDir().resolve("cache"), Inference.PIPELINE_RUNS));
  }

  public Path storeFile() {
    return dataDir().resolve("wrasse.db");
  }
}
