package dev.wrasse.agent.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wrasse.core.BadInputException;
import dev.wrasse.core.mission.VehicleSetup;
import dev.wrasse.core.viewpoints.Arc;
import dev.wrasse.vision.EntropyWeighting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteFileTest {
  @TempDir Path folder;

  private SiteFile read(String text) throws IOException {
    return SiteFile.read(Files.writeString(folder.resolve("site.toml"), text));
  }

  @Test
  void defaultsAreLoopbackAndAuthoriseNobody() throws IOException {
    Site dam = read("\uFEFF[dam]\r\n").site();
    TurbineSettings turbine = read("[turbine]\nblades = 3").site().turbine();

    assertThat(
            List.of(
                dam.api().host(),
                dam.camera().source(),
                dam.dam().mavlink(),
                turbine.modbus().host()))
        .allMatch(address -> address.contains("127.0.0.1"));
    assertThat(dam.dam().startButton()).isNull();
    assertThat(turbine.modbus().writers()).isEmpty();
    assertThat(dam.dam().setup()).isEqualTo(VehicleSetup.DEFAULT);
    assertThat(dam.dam().mission().toRequest().arc()).isEqualTo(Arc.DEFAULT);
    assertThat(new EntropyWeighting(turbine.entropyTau(), turbine.entropyPasses()))
        .isEqualTo(EntropyWeighting.DEFAULT);
  }

  @Test
  void pathsStartAtTheSiteFile() throws IOException {
    assertThat(read("data_dir = 'd'\n[dam]").dataDir()).isEqualTo(folder.resolve("d"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [dam]~[dam.mission]~radius = 2                 | unknown key dam.mission.radius; the keys there are blocked,
      [dams]                                         | unknown key dams
      model = 'edge'                                 | either a [dam] table or a [turbine] table
      [dam]~[dam.mission]~views = 'five'             | dam.mission.views must be a whole number
      [dam]~[dam.mission]~views = 4.5                | dam.mission.views must be a whole number
      [dam]~[dam.mission]~views = 40                 | number of views must be from 3 to 15, not 40
      [dam]~[dam.mission]~mode = 'auto'              | must be one of [guided, assisted]
      [dam]~[dam.mission]~keep_outs = [{ radius_m = 1 }] | keep_outs[0].along_m is missing
      [dam]~[dam.limits]~clearance_m = nan           | clearance
      [dam]~mavlink = '14550'                        | is not udpin://
      [dam~                                          | line 1 is not valid TOML
      format = 2~[dam]                               | format 2 needs another version
      [turbine]                                      | blades must be set
      [turbine]~blades = 3~stator.meter = '/dev/x'   | pole_pairs must be set
      [turbine]~blades = 3~axis = { across = 0.5 }   | turbine.axis.down is missing
      [turbine]~blades = 3~flag.clear_percent = 20   | must be under raise_percent
      [turbine]~blades = 3~modbus.writers = ['plc']  | must be an IP address
      """)
  void aWrongFileIsNamedInOneLine(String text, String cause) {
    assertThatThrownBy(() -> read(text.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void theExampleSitesAreValid() throws IOException {
    try (Stream<Path> examples =
        Files.list(Path.of(System.getProperty("wrasse.home"), "deploy", "sites"))) {
      assertThat(examples.map(SiteFile::read)).hasSize(2);
    }
  }
}
