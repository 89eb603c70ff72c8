# The longest knee handouts print on one page, in both languages and on both paper sizes.
. .ci/lib.sh
apt_install chromium fonts-liberation fonts-noto-cjk poppler-utils
python checks/handout.py
