format: 1
title: Maschinelles Lernen, Woche 9
author: Lehrstuhl für Algorithmik
contact: lehre@example.org
repository: https://example.org/woche-9
chapters: [0, 2, 3, probeklausur]
withheld: [3.1, 3.5, K.2]
