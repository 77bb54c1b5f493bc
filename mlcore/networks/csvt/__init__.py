"""End2End-PSL, from section 4 of Sun et al., *Chinese Street View Text* (ICCV 2019)."""
