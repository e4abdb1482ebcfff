format: jb-book
root: index
parts:
  - caption: Die Vorlesung
    chapters:
      - file: chapters/lernweg
      - file: chapters/00_einleitung
      - file: chapters/01_annahmen
      - file: chapters/02_starke_konvexitaet
      - file: chapters/03_stabilitaet
      - file: chapters/04_fazit
  - caption: Über die Vorlesung hinaus
    chapters:
      - file: chapters/05_overfitting
      - file: chapters/06_gegenbeispiele
      - file: chapters/07_alpha_waehlen
      - file: chapters/08_glatte_losses
      - file: chapters/09_kernel
      - file: chapters/10_zertifikate
      - file: chapters/11_eigene_daten
      - file: chapters/12_ridge_lasso
      - file: chapters/14_frueh_stoppen
      - file: chapters/15_grenzen
  - caption: Zur Prüfung
    chapters:
      - file: chapters/abfrage
      - file: chapters/probeklausur
  - caption: Anhang
    chapters:
      - file: chapters/ueberblick
      - file: chapters/grundlagen
      - file: chapters/notation
      - file: chapters/glossar
      - file: chapters/abweichungen
      - file: chapters/literatur
      - file: chapters/api
